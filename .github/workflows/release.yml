name: Release

on:
  push:
    tags: ["v*"]
  workflow_dispatch:

permissions:
  contents: read

jobs:
  build:
    strategy:
      fail-fast: false
      matrix:
        include:
          - { name: linux-x86_64, runner: ubuntu-24.04, launcher: desktop }
          - { name: linux-aarch64, runner: ubuntu-24.04-arm, launcher: desktop }
          - { name: macos-aarch64, runner: macos-15, launcher: command }
          - { name: macos-x86_64, runner: macos-15-intel, launcher: command }
          - { name: windows-x86_64, runner: windows-2025 }
    runs-on: ${{ matrix.runner }}
    defaults:
      run:
        shell: bash
    steps:
      - uses: actions/checkout@v4
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - uses: PyO3/maturin-action@v1
        with:
          args: --release --out dist
          manylinux: "2_28"
          rust-toolchain: "1.95"
      - name: Install the wheel and play
        run: |
          python -m venv "$RUNNER_TEMP/venv"
          PATH=$(cd "$RUNNER_TEMP/venv" && pwd)/${{ runner.os == 'Windows' && 'Scripts' || 'bin' }}:$PATH
          pip install --no-index dist/*.whl
          CUPMACHINE_HOME=$RUNNER_TEMP/home tests/installed.sh cupmachine
          mkdir folder
          cp "$(command -v cupmachine${{ runner.os == 'Windows' && '.exe' || '' }})" LICENSE README.md folder
      - if: matrix.launcher
        run: cp deploy/launchers/*.${{ matrix.launcher }} folder
      - name: Pack the program for people without Python
        run: python -c "import shutil; shutil.make_archive('cupmachine-${{ matrix.name }}', 'zip', 'folder')"
      - uses: actions/upload-artifact@v4
        with:
          name: ${{ matrix.name }}
          path: |
            dist/*.whl
            cupmachine-*.zip

  draft:
    if: github.ref_type == 'tag'
    needs: build
    runs-on: ubuntu-24.04
    permissions:
      contents: write
    steps:
      - uses: actions/download-artifact@v4
        with:
          merge-multiple: true
      - run: gh release create "$GITHUB_REF_NAME" --draft --repo "$GITHUB_REPOSITORY" dist/*.whl cupmachine-*.zip
        env:
          GH_TOKEN: ${{ github.token }}
