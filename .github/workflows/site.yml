# Builds the workbench's static site, and publishes it on GitHub Pages. See docs/site.md.
name: Site

on:
  push:
    branches: [main]
  workflow_dispatch:

permissions: {}

concurrency:
  group: pages

jobs:
  build:
    runs-on: ubuntu-24.04 # It has Python, make and npm.
    timeout-minutes: 30
    permissions:
      contents: read
    steps:
      - uses: actions/checkout@v6
        with:
          persist-credentials: false
      - uses: mamba-org/setup-micromamba@v3
        with:
          micromamba-binary-path: ${{ runner.temp }}/micromamba-bin/micromamba
          init-shell: none
      - run: PATH="$RUNNER_TEMP/micromamba-bin:$PATH" make site
      - name: Add the publisher's own puzzles
        if: hashFiles('website/puzzles.jsonl') != ''
        run: cp website/puzzles.jsonl build/site/
      - uses: actions/upload-pages-artifact@v5
        with:
          path: build/site

  # Apart from the build, so that nothing which the build downloads runs with the right to publish.
  publish:
    needs: build
    runs-on: ubuntu-24.04
    timeout-minutes: 15
    permissions:
      pages: write
      id-token: write
    environment:
      name: github-pages
      url: ${{ steps.pages.outputs.page_url }}
    steps:
      - id: pages
        uses: actions/deploy-pages@v5
