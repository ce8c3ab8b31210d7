name: Publish the site

on: workflow_dispatch

permissions:
  contents: read

concurrency: pages

jobs:
  build:
    runs-on: ubuntu-latest
    timeout-minutes: 90
    steps:
      - uses: actions/checkout@v6
      - uses: actions/setup-python@v6
        with:
          python-version: "3.13"
          cache: pip
      - run: pip install ".[dev,slides,site]" pytest
      - name: Fetch Pyodide's own distribution
        env:
          GH_TOKEN: ${{ github.token }}
        run: |
          version=$(python -c "from tests.course import pyodide; print(pyodide.version())")
          gh release download "$version" --repo pyodide/pyodide --pattern "pyodide-$version.tar.bz2" --dir "$RUNNER_TEMP"
          tar -xjf "$RUNNER_TEMP/pyodide-$version.tar.bz2" -C "$RUNNER_TEMP"
      - name: Run every lesson in the site
        env:
          GDKIT_PYODIDE: ${{ runner.temp }}/pyodide
          GDKIT_CHROMIUM: /usr/bin/google-chrome
          GDKIT_NO_SKIP: "1"
        run: python -m pytest tests/course/test_site.py
      - run: gdkit site --out site
      - uses: actions/upload-pages-artifact@v5
        with:
          path: site

  publish:
    needs: build
    runs-on: ubuntu-latest
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
