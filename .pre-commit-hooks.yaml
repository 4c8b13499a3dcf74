# A change to the app or to a page object can change any comment, so the hook reads the whole suite.
- id: atg-intent-annotate
  name: atg-intent annotate
  description: Keep the intention comments of Appium tests up to date.
  entry: atg-intent annotate
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual] # and not, say, after each checkout
  minimum_pre_commit_version: "3.2.0" # for those names

# A commit that changes only the app, or only deletes a file, can break a test too.
- id: atg-intent-check
  name: atg-intent check
  description: Report the steps of Appium tests that can no longer happen.
  entry: atg-intent check
  verbose: true # or pre-commit would hide the warnings, which do not fail the hook
  language: python
  always_run: true
  pass_filenames: false
  require_serial: true
  stages: [pre-commit, pre-merge-commit, pre-push, manual]
  minimum_pre_commit_version: "3.2.0"
