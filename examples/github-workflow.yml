# Copy to .github/workflows/, and list pytest-atg-intent in requirements-dev.txt.
name: Appium tests against the app

on: pull_request

permissions:
  contents: read
  # These two are only for the upload to code scanning.
  actions: read
  security-events: write

jobs:
  check:
    runs-on: ubuntu-latest
    steps:
      # A pull request is checked out as a merge, whose first parent is the base branch.
      - uses: actions/checkout@v4
        with:
          fetch-depth: 2
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
      - run: pip install -r requirements-dev.txt
      - name: List the affected tests
        run: atg-intent affected --since HEAD^
      - name: Annotate the pull request
        run: atg-intent check --since HEAD^ --format github
      - name: Write the findings for code scanning
        if: ${{ !cancelled() }}
        run: atg-intent check --since HEAD^ --format sarif > atg-intent.sarif || [ $? -eq 1 ]
      - uses: github/codeql-action/upload-sarif@v4
        if: ${{ !cancelled() }}
        with:
          sarif_file: atg-intent.sarif
          category: atg-intent
