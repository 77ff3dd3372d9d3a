# Builds wheels and programs for Linux, macOS and Windows. A tag such as v0.1.1 also attaches them to a draft release.
name: release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

defaults:
  run:
    shell: bash

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { system: ubuntu-22.04, target: x86_64-unknown-linux-gnu }
          - { system: ubuntu-22.04-arm, target: aarch64-unknown-linux-gnu }
          - { system: macos-15-intel, target: x86_64-apple-darwin }
          - { system: macos-latest, target: aarch64-apple-darwin }
          - { system: windows-latest, target: x86_64-pc-windows-msvc }
    runs-on: ${{ matrix.system }}
    timeout-minutes: 60
    env:
      TARGET: ${{ matrix.target }}
    steps:
      # Windows would otherwise change the line ends of the files that are built into the program.
      - run: git config --global core.autocrlf false
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"

      - name: Build the program, and solve a game with it
        run: |
          cargo install --locked --path . --features parquet --root installed
          installed/bin/retrograde solve ramsey --json | grep '"remoteness": *14'
          mkdir dist
          cp README.md LICENSE-* installed/bin
          format=$([ "$RUNNER_OS" = Windows ] && echo zip || echo gztar)
          python -c 'import shutil, sys; shutil.make_archive(*sys.argv[1:])' "dist/retrograde-$TARGET" "$format" installed/bin

      # One wheel serves every Python from 3.10 on. On Linux it is built in a container with an old C library.
      - name: Build the wheel
        uses: PyO3/maturin-action@v1
        with:
          target: ${{ matrix.target }}
          manylinux: "2_28"
          args: --release --locked --manifest-path python/Cargo.toml --target-dir target/wheel --out dist

      - name: Install the wheel, and use its command and its module
        run: |
          python -m pip install dist/retrograde-*.whl
          retrograde new mine.rules --from hexapawn
          retrograde export mine.rules --out rows.parquet
          python -c 'import retrograde; print(retrograde.DataSet(retrograde.load("mine.rules")).arrays()["planes"].shape)'

      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.target }}
          path: dist
          if-no-files-found: error

  source:
    runs-on: ubuntu-latest
    timeout-minutes: 10
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: PyO3/maturin-action@v1
        with:
          command: sdist
          args: --manifest-path python/Cargo.toml --out dist
      - uses: actions/upload-artifact@v4
        with:
          name: source
          path: dist
          if-no-files-found: error

  draft:
    if: github.ref_type == 'tag'
    needs: [build, source]
    runs-on: ubuntu-latest
    timeout-minutes: 10
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          path: dist
          merge-multiple: true
      - name: Attach the files and their checksums to a draft release
        working-directory: dist
        env:
          GH_TOKEN: ${{ github.token }}
          GH_REPO: ${{ github.repository }}
        run: |
          sha256sum retrograde-* > SHA256SUMS
          gh release create "$GITHUB_REF_NAME" --draft --verify-tag --generate-notes ./*
