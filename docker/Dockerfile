# From the repository's root: docker build -f docker/Dockerfile -t tkg .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY pyproject.toml README.md ./
COPY cypher cypher
COPY tkg tkg
RUN python -m venv /opt/tkg && /opt/tkg/bin/pip install --no-cache-dir '.[cluster]'

FROM python:3.11-slim-bookworm
COPY --from=build /opt/tkg /opt/tkg
RUN useradd --create-home tkg && install -d -o tkg -g tkg /data
USER tkg
WORKDIR /data
ENV PATH=/opt/tkg/bin:$PATH PYTHONUNBUFFERED=1
EXPOSE 8000
ENTRYPOINT ["tkg"]
CMD ["--help"]
