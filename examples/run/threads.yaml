# How well xz uses more threads. docs/guide/scaling.md goes through it:
#   benchsieve run -f examples/run/threads.yaml -o out --slurm
#   benchsieve fit --scaling strong --plot scaling.svg out/*.txt
name: Xz
range: {threads: "1:4"}
calls:
  - command: seq 1000000 | xz -1 --block-size=256KiB --threads={{threads}}
slurm: {tasks: 1, options: [--exclusive]}
