FROM python:3.12-slim

COPY . /src
RUN pip install --no-cache-dir -c /src/constraints.txt "/src[postgres]" \
 && rm -r /src \
 && useradd --system --uid 10001 tableside \
 && install -d -o tableside -m 700 /data

USER tableside
ENV TABLESIDE_DATA_DIR=/data
VOLUME /data
EXPOSE 8000
HEALTHCHECK --start-period=60s CMD ["python", "-c", "import http.client, sys; c = http.client.HTTPConnection('127.0.0.1:8000', timeout=10); c.request('GET', '/healthz'); sys.exit(c.getresponse().status != 200)"]
CMD ["tableside", "serve", "--host", "0.0.0.0", "--port", "8000"]
