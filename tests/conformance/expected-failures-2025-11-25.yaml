server:
  # askback has no prompts, and so nothing to complete.
  - completion-complete
  - prompts-list
  - prompts-get-simple
  - prompts-get-with-args
  - prompts-get-embedded-resource
  - prompts-get-with-image
  # A toolset's results are text and JSON.
  - tools-call-image
  - tools-call-audio
  - tools-call-embedded-resource
  - tools-call-mixed-content
  # A toolset declares no resources.
  - resources-read-text
  - resources-read-binary
  - resources-templates-read
  # Nor can one be subscribed to.
  - resources-subscribe
  - resources-unsubscribe
  # Logs go to standard error, and `logging` is not declared.
  - logging-set-level
  - tools-call-with-logging
  # The deprecated `enumNames` is sent only in 2025-06-18.
  - elicitation-sep1330-enums:elicitation-sep1330-legacy-enumnames
