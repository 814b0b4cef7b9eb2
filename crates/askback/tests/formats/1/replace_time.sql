-- Replaces one time wherever this format has it as text.
UPDATE calls SET state = REPLACE(state, '{old}', '{new}');
UPDATE items SET content = REPLACE(content, '{old}', '{new}');
