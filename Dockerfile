FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv
ENV UV_PROJECT_ENVIRONMENT=/opt/backline UV_COMPILE_BYTECODE=1 UV_PYTHON_DOWNLOADS=never
WORKDIR /src
# Dependencies first, so that a change to the code doesn't install them again.
COPY pyproject.toml uv.lock ./
RUN uv sync --locked --no-dev --no-install-project
COPY . .
RUN uv sync --locked --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 10001 --create-home backline \
    && install -d -m 700 -o backline /var/lib/backline
COPY --from=build /opt/backline /opt/backline
ENV PATH=/opt/backline/bin:$PATH PYTHONUNBUFFERED=1 BACKLINE_BACKUP_DIR=/var/lib/backline/backups
USER 10001
WORKDIR /home/backline
EXPOSE 8000
CMD ["backline", "serve", "--host", "0.0.0.0", "--port", "8000"]
