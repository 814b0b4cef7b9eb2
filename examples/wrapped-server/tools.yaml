name: notes
description: Read and write the user's notes.
sources:
  - mcp:
      command: npx
      args: [--yes, "@modelcontextprotocol/server-filesystem@2026.8.31", "${NOTES_FOLDER}"]
    include: [list_directory, read_text_file, write_file]
    overrides:
      write_file:
        parameters:
          - { name: path, ask: missing, question: What should the note be called? }
