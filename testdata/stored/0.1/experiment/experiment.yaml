rounds: 2
range:
  n:
    - 1
    - 2
variants:
  a:
    command: true {{n}}
  b:
    command: echo {{n}}
calls:
  - command: "{{command}}"
seed: 4265490638
directory: .
recorded:
  version: 1
  cpu: AMD EPYC
