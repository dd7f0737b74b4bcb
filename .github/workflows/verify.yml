name: verify

on:
  push:
    branches: [main]
  pull_request:
  schedule:
    - cron: '17 3 * * *'
  workflow_dispatch:

permissions:
  contents: read

jobs:
  verify:
    if: github.event_name != 'schedule'
    strategy:
      fail-fast: false
      matrix:
        os: [ubuntu-latest, macos-latest, windows-latest]
        java: [17, 25]
    runs-on: ${{ matrix.os }}
    timeout-minutes: 30
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: ${{ matrix.java }}
          cache: maven
      - if: runner.os == 'Linux'
        run: command -v strace || (sudo apt-get update -qq && sudo apt-get install -y -qq strace)
      - run: ./mvnw -B -ntp verify
      - run: java -jar benchmarks/target/chunklab.jar tune --quick --quiet --out target/tune
      - uses: actions/upload-artifact@v6
        if: always()
        with:
          name: invariants-${{ matrix.os }}-${{ matrix.java }}
          path: target/reports/invariants.html
          if-no-files-found: ignore

  search:
    if: github.event_name == 'schedule' || github.event_name == 'workflow_dispatch'
    runs-on: ubuntu-latest
    timeout-minutes: 45
    steps:
      - uses: actions/checkout@v5
      - uses: actions/setup-java@v5
        with:
          distribution: temurin
          java-version: 17
          cache: maven
      - run: command -v strace || (sudo apt-get update -qq && sudo apt-get install -y -qq strace)
      - run: ./mvnw -B -q -Dsearch=30 -Dforks=4
      - uses: actions/upload-artifact@v6
        if: failure()
        with:
          name: search
          path: target/search
