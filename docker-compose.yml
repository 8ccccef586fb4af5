# The server set-up. docs/deployment.md explains it.
name: scisumm

x-site: &site
  build: .
  restart: unless-stopped
  init: true
  volumes:
    - data:/data
  environment:
    DATABASE_URL: postgres://scisumm@postgres:5432/scisumm
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?put a long random POSTGRES_PASSWORD in a file named .env}
    REDIS_URL: redis://redis:6379/0
    SCISUMM_URL: ${SCISUMM_URL:-http://localhost:${SCISUMM_PORT:-8000}}
    # These are passed on from .env, if set there.
    EMAIL_URL:
    OMP_NUM_THREADS:
    SCISUMM_API_RATE:
    SCISUMM_ARXIV_URL:
    SCISUMM_EMAIL_FROM:
    SCISUMM_EUROPE_PMC_URL:
    SCISUMM_JOB_LEASE:
    SCISUMM_LOG_LEVEL:
    SCISUMM_PROXIES:
    SCISUMM_SECRET_KEY:
    SCISUMM_TIME_ZONE:

x-worker: &worker
  <<: *site
  depends_on:
    web:
      condition: service_healthy # It migrates the database.
  healthcheck:
    test: ["CMD-SHELL", "find /tmp/alive -mmin -2 | grep -q ."]
    interval: 30s
    start_period: 60s

services:
  web:
    <<: *site
    command: scisumm serve --host 0.0.0.0 --port 8000 --no-workers --web-processes ${WEB_PROCESSES:-2}
    ports:
      - 127.0.0.1:${SCISUMM_PORT:-8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/health/")
      interval: 10s
      timeout: 10s
      start_period: 120s

  quick-worker:
    <<: *worker
    command: scisumm worker --queue quick --alive-file /tmp/alive

  long-worker:
    <<: *worker
    command: scisumm worker --queue long --alive-file /tmp/alive
    scale: ${LONG_WORKERS:-2}

  postgres:
    image: postgres:15-bookworm
    restart: unless-stopped
    shm_size: 256mb
    environment:
      POSTGRES_USER: scisumm
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "scisumm"]
      interval: 5s
      start_period: 60s

  redis:
    image: redis:7.0-bookworm
    restart: unless-stopped
    # It only wakes workers, so it has nothing to keep.
    command: ["redis-server", "--save", ""]
    healthcheck:
      test: ["CMD", "redis-cli", "ping"]
      interval: 5s

volumes:
  data:
  postgres:
