# From the top of the repository: docker build -f deploy/Dockerfile -t handcast .
FROM python:3.11-slim-bookworm AS build
WORKDIR /source
COPY . .
RUN python -m venv /opt/handcast \
    && /opt/handcast/bin/pip install --no-cache-dir --constraint deploy/requirements.lock .

FROM python:3.11-slim-bookworm
COPY --from=build /opt/handcast /opt/handcast
RUN useradd --uid 10001 --home-dir /data --shell /usr/sbin/nologin handcast \
    && install -d -o handcast -g handcast -m 700 /data
# numba compiles for the processor that it runs on, so its cache is in the volume, not the image.
ENV PATH=/opt/handcast/bin:$PATH \
    HOME=/data \
    HANDCAST_HOME=/data \
    NUMBA_CACHE_DIR=/data/numba \
    HANDCAST_LINKS_FILE=/data/links.json \
    HANDCAST_HOST=0.0.0.0 \
    HANDCAST_PORT=8000
USER 10001:10001
WORKDIR /data
VOLUME /data
EXPOSE 8000
# The first start may download a speech model.
HEALTHCHECK --interval=15s --timeout=5s --start-period=20m \
    CMD ["python", "-c", "import os, sys, http.client as h; c = h.HTTPConnection('127.0.0.1', int(os.environ['HANDCAST_PORT'])); c.request('GET', '/health'); sys.exit(c.getresponse().status != 200)"]
ENTRYPOINT ["handcast"]
CMD ["serve"]
