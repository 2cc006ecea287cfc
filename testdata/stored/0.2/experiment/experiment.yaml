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
seed: 2055009186
directory: .
recorded:
  version: 1
  cpu: AMD EPYC
