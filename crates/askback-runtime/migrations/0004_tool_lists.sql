-- What an MCP server has listed to each user who signed in to it.
CREATE TABLE tool_lists (
    -- A digest of the server's address and of how its users sign in.
    source TEXT NOT NULL,
    user_id TEXT NOT NULL,
    -- Of `listing`, so that a process reads only the listings that it doesn't have.
    digest TEXT NOT NULL,
    listing TEXT NOT NULL,
    PRIMARY KEY (source, user_id)
);
