# Neo4j and `tkg serve`, with a Dask cluster under the profile `cluster`. See docs/deploy.md.
name: tkg

x-tkg: &tkg
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true

x-database: &database
  TKG_DB: bolt://neo4j:7687
  NEO4J_USERNAME: neo4j
  NEO4J_PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of 8 characters or more}

services:
  neo4j:
    image: neo4j:5.26-community
    restart: unless-stopped
    user: neo4j
    init: true
    # The image's own NEO4J_AUTH takes no password that holds a slash, so the password is set here instead.
    entrypoint:
      - bash
      - -ec
      - |
        [ -d /data/databases/system ] || neo4j-admin dbms set-initial-password -- "$$PASSWORD"
        exec /startup/docker-entrypoint.sh neo4j
    environment:
      PASSWORD: ${NEO4J_PASSWORD:?set NEO4J_PASSWORD to a password of 8 characters or more}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_memory_heap_max__size: 2G
      NEO4J_server_memory_pagecache_size: 2G
    ports:
      - 127.0.0.1:7474:7474
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD-SHELL", 'cypher-shell -u neo4j -p "$$PASSWORD" "RETURN 1"']
      interval: 15s
      timeout: 15s
      retries: 5
      start_period: 90s

  tkg:
    <<: *tkg
    restart: unless-stopped
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    environment:
      <<: *database
      # Inside a container the server cannot listen on loopback alone, so it refuses to start without a token.
      TKG_TOKEN: ${TKG_TOKEN:-}
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/healthz')"]
      interval: 30s
      timeout: 10s
    depends_on:
      neo4j:
        condition: service_healthy

  # Whoever reaches a scheduler can run code on its workers, so its port is not published.
  scheduler:
    <<: *tkg
    profiles: [cluster]
    entrypoint: [dask, scheduler, --port, "8786", --no-dashboard]

  worker:
    <<: *tkg
    profiles: [cluster]
    entrypoint: [dask, worker, "tcp://scheduler:8786", --nthreads, "1", --no-dashboard]
    environment:
      OMP_NUM_THREADS: "1"
    depends_on: [scheduler]

volumes:
  graph:
