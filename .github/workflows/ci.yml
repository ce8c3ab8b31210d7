name: CI

on: [push, pull_request, workflow_dispatch]

permissions:
  contents: read

jobs:
  test:
    runs-on: ubuntu-latest
    timeout-minutes: 45
    env:
      GDKIT_CHROMIUM: google-chrome # the runner's Chromium has no usable sandbox
    strategy:
      fail-fast: false
      matrix:
        python: ["3.11", "3.12", "3.13"]
    steps:
      - uses: actions/checkout@v6
        with:
          fetch-depth: 0 # the tests read released lessons from the history
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
          cache: pip
      # For .ci/offline. The runner comes with Firefox and geckodriver, so it needs no micromamba.
      - run: sudo sysctl kernel.apparmor_restrict_unprivileged_userns=0
      - run: bash .ci/run
        env:
          PIP_EXTRA_INDEX_URL: https://download.pytorch.org/whl/cpu # the build with no GPU libraries

  # The README's two commands, as a student types them, in a folder whose name has an accent and a space.
  laptop:
    runs-on: ${{ matrix.os }}
    timeout-minutes: 45
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest]
        python: ["3.11", "3.13"]
    defaults:
      run:
        shell: bash
        working-directory: José Álvarez
    steps:
      - uses: actions/checkout@v6
        with:
          path: José Álvarez
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      - name: python start.py
        run: |
          python start.py setup
          python start.py --no-browser --ip=127.0.0.1 --port=8899 --IdentityProvider.token=ci &
          server=http://127.0.0.1:8899
          curl --fail --retry 60 --retry-delay 2 --retry-connrefused "$server/api/status?token=ci"
          curl --silent --include "$server/?token=ci" | grep /lab/tree/01_
          curl --fail --request POST "$server/api/shutdown?token=ci"
          wait
      - run: python start.py test
