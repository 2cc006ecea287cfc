name: benchsieve
description: >-
  Gates a pull request on its benchmarks and keeps one comment up to date. On the default branch it
  records the results in the repository, and writes the page of their history.

inputs:
  args:
    description: More arguments for `benchsieve run`. Quotes group words, and nothing is expanded.
    default: ""
  working-directory:
    description: The folder of the project whose benchmarks are run.
    default: .
  name:
    description: Tells the comments and reports of several jobs apart.
    default: benchmarks
  pages:
    description: If `true`, the history's page is uploaded for actions/deploy-pages.
    default: "false"
  token:
    description: The token that comments. An empty one turns the comment off.
    default: ${{ github.token }}
  program:
    description: The path of a benchsieve to use. By default it is built from this action, and cached.
    default: ""

outputs:
  status:
    description: The exit status that the action ends with.
    value: ${{ steps.measure.outputs.status }}
  report:
    description: A folder with report.html, summary.md, junit.xml and the samples.
    value: ${{ steps.measure.outputs.report }}
  site:
    description: On the default branch, a folder with the history's page as index.html.
    value: ${{ steps.measure.outputs.site }}

runs:
  using: composite
  steps:
    - id: source
      if: inputs.program == ''
      shell: bash
      run: |
        key=$("$GITHUB_ACTION_PATH/ci/build" --key)
        echo "key=benchsieve-$key" >>"$GITHUB_OUTPUT"
        echo "program=$RUNNER_TEMP/benchsieve-program/benchsieve" >>"$GITHUB_OUTPUT"

    # actions/cache alone would save nothing from a job whose gate fails.
    - id: cache
      if: inputs.program == ''
      uses: actions/cache/restore@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/benchsieve-program
    - if: inputs.program == ''
      shell: bash
      run: '"$GITHUB_ACTION_PATH/ci/build" "$RUNNER_TEMP/benchsieve-program"'
    - if: inputs.program == '' && steps.cache.outputs.cache-hit != 'true'
      uses: actions/cache/save@v4
      with:
        key: ${{ steps.source.outputs.key }}
        path: ${{ runner.temp }}/benchsieve-program

    # The status is held back until the report and the comment are out.
    - id: measure
      shell: bash
      working-directory: ${{ inputs.working-directory }}
      env:
        BENCHSIEVE: ${{ inputs.program || steps.source.outputs.program }}
        BENCHSIEVE_ARGS: ${{ inputs.args }}
        BENCHSIEVE_NAME: ${{ inputs.name }}
      run: |
        status=0
        "$GITHUB_ACTION_PATH/ci/measure" || status=$?
        echo "status=$status" >>"$GITHUB_OUTPUT"

    - if: inputs.token != ''
      shell: bash
      env:
        BENCHSIEVE_NAME: ${{ inputs.name }}
        BENCHSIEVE_TOKEN: ${{ inputs.token }}
      run: '"$GITHUB_ACTION_PATH/ci/comment"'

    - if: steps.measure.outputs.report != ''
      uses: actions/upload-artifact@v4
      with:
        name: ${{ inputs.name }}
        path: ${{ steps.measure.outputs.report }}
        if-no-files-found: ignore
        overwrite: true

    - if: inputs.pages == 'true' && steps.measure.outputs.site != ''
      uses: actions/upload-pages-artifact@v3
      with:
        path: ${{ steps.measure.outputs.site }}

    - shell: bash
      env:
        STATUS: ${{ steps.measure.outputs.status }}
      run: exit "$STATUS"
