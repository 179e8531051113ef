CREATE CONSTRAINT folder_key IF NOT EXISTS FOR (f:Folder) REQUIRE (f.namespace, f.id) IS UNIQUE;

CREATE CONSTRAINT note_state_key IF NOT EXISTS FOR (n:NoteState) REQUIRE (n.namespace, n.id) IS UNIQUE;
CREATE INDEX note_state_folder IF NOT EXISTS FOR (n:NoteState) ON (n.namespace, n.folder_id);

CREATE CONSTRAINT receipt_key IF NOT EXISTS FOR (r:Receipt) REQUIRE (r.namespace, r.id) IS UNIQUE;
CREATE INDEX receipt_item IF NOT EXISTS FOR (r:Receipt) ON (r.namespace, r.key);
CREATE INDEX receipt_note IF NOT EXISTS FOR (r:Receipt) ON (r.namespace, r.note_id);
CREATE INDEX receipt_memory IF NOT EXISTS FOR (r:Receipt) ON (r.namespace, r.memory_id);
// Set while a paragraph has left its note and the import has not yet ended: it may turn up in another.
CREATE INDEX receipt_dropped IF NOT EXISTS FOR (r:Receipt) ON (r.namespace, r.dropped_from);
