# How well a matrix product uses more threads. docs/guide/scaling.md goes through it:
#   benchsieve run -f examples/run/threads.yaml -o out --slurm
#   benchsieve fit --scaling strong --plot scaling.svg out/*.txt
library: libopenblas.so.0
range: {threads: "1:4"}
threads: threads
calls:
  - {kernel: dgemm, args: {m: 1000, n: 1000, k: 1000}}
# One task measures every count, so that all share a node.
slurm: {tasks: 1}
