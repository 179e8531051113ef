CREATE INDEX memory_time IF NOT EXISTS FOR (m:Memory) ON (m.namespace, m.at);
CREATE INDEX memory_verdict IF NOT EXISTS FOR (m:Memory) ON (m.namespace, m.verdict);
