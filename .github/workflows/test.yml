# The README's two commands, on the computers that learners own.
name: Test
on: [push, pull_request]
permissions:
  contents: read
jobs:
  test:
    strategy:
      fail-fast: false
      matrix:
        os: [windows-latest, macos-latest, ubuntu-latest]
        python: ["3.11", "3.x"]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 120
    env:
      CI: "" # so that tests may skip where there is no browser, compiler or sandbox
    steps:
      - uses: actions/checkout@v7
        with:
          fetch-depth: 0 # the tests open what earlier releases wrote
      - uses: actions/setup-python@v6
        with:
          python-version: ${{ matrix.python }}
      # With no words it would serve JupyterLab until stopped, so this only sets up and copies.
      - run: python start.py lessons --no-open
      - run: python start.py test
      - run: python start.py test -m slow
      - run: python start.py test -m release
