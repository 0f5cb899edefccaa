#!/usr/bin/env bash
# Starts and stops a local Neo4j from its Maven Central artifacts. Needs Java 17 or 21, and Maven for the first start.
#
#   NEO4J_PASSWORD=... scripts/neo4j.sh start [--port 7687] [--home .neo4j] [--heap 2g]
#   scripts/neo4j.sh stop [--home .neo4j]
#
# The user is neo4j. The password (8 characters or more) is set when the folder is first used. Only Bolt is served,
# on loopback.
set -euo pipefail

here=$(cd "$(dirname "$0")" && pwd)
port=7687
home=$here/../.neo4j
heap=2g

usage() {
  sed -n '2,8s/^# \{0,1\}//p' "$0" >&2
  exit 2
}

fail() {
  echo "neo4j.sh: $1" >&2
  exit 1
}

# After a reboot the number in the file may belong to another program.
running() {
  [ -f "$home/pid" ] && ps -ww -o args= -p "$(cat "$home/pid")" | grep -qF -- "--home-dir=$home"
}

listening() {
  (exec 3<>"/dev/tcp/127.0.0.1/$port") 2>/dev/null
}

fetch() {
  cmp -s "$here/neo4j-pom.xml" "$home/lib/pom.xml" && return
  command -v mvn >/dev/null || fail "Maven is needed to fetch Neo4j"
  rm -rf "${home:?}/lib"
  mvn --batch-mode --quiet -f "$here/neo4j-pom.xml" -DoutputDirectory="$home/lib" \
    org.apache.maven.plugins:maven-dependency-plugin:3.6.1:copy-dependencies >&2
  cp "$here/neo4j-pom.xml" "$home/lib/pom.xml"
}

configure() {
  mkdir -p "$home/conf"
  cat >"$home/conf/neo4j.conf" <<CONF
server.default_listen_address=127.0.0.1
server.bolt.listen_address=127.0.0.1:$port
server.bolt.advertised_address=127.0.0.1:$port
server.http.enabled=false
server.https.enabled=false
server.memory.pagecache.size=$heap
dbms.security.auth_enabled=true
dbms.usage_report.enabled=false
server.bolt.telemetry.enabled=false
db.tx_log.rotation.retention_policy=1 files
db.tx_log.preallocate=false
CONF
  [ -e "$home/data/dbms/auth.ini" ] && return
  [ -n "${NEO4J_PASSWORD:-}" ] || fail "set NEO4J_PASSWORD to the password that the new server should have"
  NEO4J_HOME=$home NEO4J_CONF=$home/conf java -cp "$home/lib/*" org.neo4j.cli.AdminTool \
    dbms set-initial-password -- "$NEO4J_PASSWORD" >/dev/null
}

start() {
  running && fail "a server is already running from $home"
  listening && fail "port $port is in use"
  command -v java >/dev/null || fail "Java 17 or 21 is needed"
  fetch
  configure
  rm -f "$home/logs/neo4j.log"
  nohup java -Xmx"$heap" -XX:+UseParallelGC -cp "$home/lib/*" \
    --add-opens=java.base/java.nio=ALL-UNNAMED --add-opens=java.base/java.io=ALL-UNNAMED \
    --add-opens=java.base/sun.nio.ch=ALL-UNNAMED \
    org.neo4j.server.CommunityEntryPoint --home-dir="$home" --config-dir="$home/conf" \
    >"$home/console.log" 2>&1 </dev/null &
  echo $! >"$home/pid"
  for _ in $(seq 600); do
    if grep -qs 'Started\.' "$home/logs/neo4j.log"; then
      echo "bolt://127.0.0.1:$port"
      return
    fi
    kill -0 $! 2>/dev/null || break
    sleep 0.5
  done
  stop
  cat "$home/console.log" "$home/logs/neo4j.log" 2>/dev/null | tail -n 20 >&2 || true
  fail "Neo4j did not start; see $home/logs"
}

stop() {
  if running; then
    kill "$(cat "$home/pid")"
    while running; do sleep 0.2; done
  fi
  rm -f "$home/pid"
}

action=${1:-}
[ "$action" = start ] || [ "$action" = stop ] || usage
shift
while [ $# -gt 0 ]; do
  [ $# -ge 2 ] || usage
  case $1 in
    --port) port=$2 ;;
    --home) home=$2 ;;
    --heap) heap=$2 ;;
    *) usage ;;
  esac
  shift 2
done
[ "$action" = start ] || [ -d "$home" ] || exit 0
mkdir -p "$home"
home=$(cd "$home" && pwd -P)
"$action"
