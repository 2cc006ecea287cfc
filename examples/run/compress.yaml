# Two compressors at five levels. Run it with: benchsieve run -f examples/run/compress.yaml
name: Compress
range: {level: "1:2:9"}
variants: {gzip: {tool: gzip}, zstd: {tool: zstd}}
build: tar -cf corpus.tar -C ../.. lib cmd
prepare: cp corpus.tar work.tar
calls:
  - command: "{{tool}} -{{level}} -f -q work.tar"
cleanup: rm -f work.tar work.tar.gz work.tar.zst
counters: ["page-faults?", "instructions?"]
rounds: 20
