CREATE CONSTRAINT namespace_key IF NOT EXISTS FOR (n:Namespace) REQUIRE n.namespace IS UNIQUE;

CREATE CONSTRAINT memory_key IF NOT EXISTS FOR (m:Memory) REQUIRE (m.namespace, m.id) IS UNIQUE;
// `repeat_key` is set only while the memory is in force.
CREATE CONSTRAINT memory_repeat IF NOT EXISTS FOR (m:Memory) REQUIRE (m.namespace, m.repeat_key) IS UNIQUE;
CREATE INDEX memory_analysis IF NOT EXISTS FOR (m:Memory) ON (m.analysis, m.arrival);
CREATE INDEX memory_arrival IF NOT EXISTS FOR (m:Memory) ON (m.namespace, m.arrival);
CREATE INDEX memory_thread IF NOT EXISTS FOR (m:Memory) ON (m.namespace, m.thread, m.arrival);
CREATE INDEX memory_recalls IF NOT EXISTS FOR (m:Memory) ON (m.namespace, m.recall_count);
CREATE FULLTEXT INDEX memory_terms IF NOT EXISTS FOR (m:Memory) ON EACH [m.scope, m.terms]
OPTIONS {indexConfig: {`fulltext.analyzer`: 'whitespace'}};

CREATE CONSTRAINT claim_key IF NOT EXISTS FOR (c:Claim) REQUIRE (c.namespace, c.id) IS UNIQUE;
CREATE INDEX claim_due IF NOT EXISTS FOR (c:Claim) ON (c.namespace, c.due_at);
CREATE INDEX claim_confidence IF NOT EXISTS FOR (c:Claim) ON (c.namespace, c.kind, c.confidence);

CREATE CONSTRAINT entity_key IF NOT EXISTS FOR (e:Entity) REQUIRE (e.namespace, e.id) IS UNIQUE;

CREATE CONSTRAINT revision_key IF NOT EXISTS FOR (r:Revision) REQUIRE (r.namespace, r.id) IS UNIQUE;
CREATE INDEX revision_change IF NOT EXISTS FOR (r:Revision) ON (r.namespace, r.change_id);
CREATE INDEX revision_sweep IF NOT EXISTS FOR (r:Revision) ON (r.namespace, r.sweep_id);

CREATE CONSTRAINT review_key IF NOT EXISTS FOR (r:Review) REQUIRE (r.namespace, r.id) IS UNIQUE;
CREATE INDEX review_state IF NOT EXISTS FOR (r:Review) ON (r.namespace, r.state);

CREATE INDEX outbox_order IF NOT EXISTS FOR (o:Outbox) ON (o.arrival);
CREATE CONSTRAINT api_key_hash IF NOT EXISTS FOR (k:ApiKey) REQUIRE k.hash IS UNIQUE;
CREATE CONSTRAINT api_key_name IF NOT EXISTS FOR (k:ApiKey) REQUIRE k.name IS UNIQUE;
