# Copy .env.example to .env, fill in the two keys, then: docker compose up --build
name: backline

x-backline: &backline
  build: .
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  # Passes on any other setting that .env holds.
  env_file:
    - path: .env
      required: false
  environment:
    BACKLINE_SECRET_KEY: ${BACKLINE_SECRET_KEY:?set it in .env, as .env.example shows}
    BACKLINE_OPERATOR_KEY: ${BACKLINE_OPERATOR_KEY:?set it in .env, as .env.example shows}
    BACKLINE_BASE_URL: ${BACKLINE_BASE_URL:-}
    BACKLINE_REDIS_URL: ${BACKLINE_REDIS_URL:-redis://redis:6379/0}
    BACKLINE_SMTP_URL: ${BACKLINE_SMTP_URL:-}
    BACKLINE_LOCAL_SMTP_URL: smtp://mailpit:1025
  volumes:
    - backups:/var/lib/backline
    # For a DKIM key: see docs/hosting.md.
    - ./.keys:/etc/backline:ro
  depends_on:
    redis:
      condition: service_healthy

services:
  api:
    <<: *backline
    command: [backline, serve, --host, 0.0.0.0, --port, "8000"]
    stop_grace_period: 15s
    ports: ["127.0.0.1:8000:8000"]
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz", timeout=5)
      interval: 15s
      timeout: 10s
      start_period: 20s

  worker:
    <<: *backline
    command: [backline, worker]
    stop_grace_period: 30s
    # Answers once BACKLINE_LISTEN_URL is lmtp://0.0.0.0:2525 or smtp://0.0.0.0:2525.
    ports: ["127.0.0.1:2525:2525"]
    healthcheck:
      test: [CMD, backline, worker, --check]
      interval: 30s
      timeout: 10s
      start_period: 20s

  redis:
    image: redis:7.4-alpine
    user: redis
    command: [sh, /start-redis.sh]
    restart: unless-stopped
    volumes: ["redis:/data", "./deploy/start-redis.sh:/start-redis.sh:ro"]
    healthcheck:
      test: [CMD-SHELL, "redis-cli ping | grep -q PONG"]
      interval: 5s
      timeout: 3s
      start_period: 60s

  # Catches all mail until BACKLINE_SMTP_URL first names a relay. Read it at http://127.0.0.1:8025
  mailpit:
    image: axllent/mailpit:v1.33.1
    user: "65534:65534"
    restart: unless-stopped
    ports: ["127.0.0.1:8025:8025"]
    healthcheck:
      test: [CMD, /mailpit, readyz]
      interval: 15s
      timeout: 5s

volumes:
  backups:
  redis:
