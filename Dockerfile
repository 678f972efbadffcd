FROM python:3.11-slim
COPY pyproject.toml constraints.txt README.md LICENSE /src/
COPY bot /src/bot
COPY rules /src/rules
RUN pip install --no-cache-dir -c /src/constraints.txt /src \
    && useradd --system woundkeeper \
    && install -d -o woundkeeper -m 700 /data
USER woundkeeper
WORKDIR /data
VOLUME /data
ENV WOUNDKEEPER_DATABASE=/data/woundkeeper.db
ENTRYPOINT ["woundkeeper"]
CMD ["run"]
