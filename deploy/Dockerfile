# Build from the repository's root: docker build -f deploy/Dockerfile .
FROM python:3.11-slim AS build
RUN pip install --no-cache-dir uv==0.14.0
WORKDIR /source
COPY pyproject.toml uv.lock ./
ENV UV_PROJECT_ENVIRONMENT=/opt/rollbook UV_COMPILE_BYTECODE=1
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.11-slim
RUN useradd --uid 1000 rollbook && install -d -o rollbook -m 700 /data /backups
COPY --from=build /opt/rollbook /opt/rollbook
ENV PATH=/opt/rollbook/bin:$PATH ROLLBOOK_DATA=/data
USER 1000
VOLUME /data
EXPOSE 8000
ENTRYPOINT ["rollbook"]
CMD ["serve", "--host", "0.0.0.0"]
