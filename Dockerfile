FROM python:3.11-slim-bookworm AS build
ARG TORCH_INDEX=https://download.pytorch.org/whl/cpu
ENV PIP_NO_CACHE_DIR=1
WORKDIR /source
RUN python -m venv /opt/scisumm
COPY constraints.txt ./
COPY scripts/prefer-cpu-torch scripts/
RUN scripts/prefer-cpu-torch /opt/scisumm/bin/python "$TORCH_INDEX"
COPY . .
RUN /opt/scisumm/bin/pip install --constraint constraints.txt .

FROM python:3.11-slim-bookworm
# libgomp1 is for LightGBM, and ocrmypdf reads scanned papers.
RUN apt-get update \
    && apt-get install --yes --no-install-recommends libgomp1 ocrmypdf tesseract-ocr-eng \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --create-home --uid 1000 scisumm \
    && install --directory --owner scisumm --mode 700 /data
COPY --from=build /opt/scisumm /opt/scisumm
ENV PATH=/opt/scisumm/bin:$PATH SCISUMM_DATA=/data HF_HOME=/data/huggingface PYTHONUNBUFFERED=1
USER scisumm
WORKDIR /home/scisumm
VOLUME /data
EXPOSE 8000
CMD ["scisumm", "serve", "--host", "0.0.0.0"]
