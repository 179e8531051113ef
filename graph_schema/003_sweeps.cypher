CREATE CONSTRAINT sweep_key IF NOT EXISTS FOR (s:Sweep) REQUIRE (s.namespace, s.id) IS UNIQUE;
CREATE INDEX sweep_id IF NOT EXISTS FOR (s:Sweep) ON (s.id);
CREATE INDEX sweep_state IF NOT EXISTS FOR (s:Sweep) ON (s.state);
CREATE INDEX sweep_order IF NOT EXISTS FOR (s:Sweep) ON (s.namespace, s.created_at);

CREATE CONSTRAINT check_key IF NOT EXISTS FOR (k:Check) REQUIRE (k.namespace, k.sweep_id, k.claim_id) IS UNIQUE;
CREATE INDEX check_state IF NOT EXISTS FOR (k:Check) ON (k.state);

CREATE CONSTRAINT job_key IF NOT EXISTS FOR (j:Job) REQUIRE j.name IS UNIQUE;
