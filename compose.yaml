services:
  tableside:
    build: .
    restart: unless-stopped
    stop_grace_period: 20s
    ports:
      - "8000:8000"
    environment:
      # The address that phones use, such as http://192.168.1.20:8000
      TABLESIDE_URL: ${TABLESIDE_URL:-}
    volumes:
      - data:/data

volumes:
  data:
