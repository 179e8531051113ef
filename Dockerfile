FROM python:3.12-slim

RUN pip install --no-cache-dir uv && useradd --create-home nightproof
COPY . /source
RUN uv pip install --system --no-cache --compile-bytecode --constraint /source/requirements.txt "/source[celery]" \
    && install --directory --owner nightproof /data /cache

USER nightproof
ENV NIGHTPROOF_HOME=/data NIGHTPROOF_CACHE=/cache HF_HOME=/cache/huggingface
VOLUME /data /cache
EXPOSE 7411
ENTRYPOINT ["nightproof"]
CMD ["up"]
