# askback test flows.yaml tools.yaml
# The server is started to list its tools. None of them is called.
env: { NOTES_FOLDER: . }
flows:
  - name: a write waits for approval
    forms: true
    steps:
      - { say: Write a file, expect: { status: form, tool: write_file } }
      - { fill: { path: todo.txt, content: Buy paint }, expect: { status: form, request: none } }
      - press: approve
        respond: { body: Successfully wrote to todo.txt }
        expect: { status: done, request: write_file, body: { path: todo.txt, content: Buy paint } }
