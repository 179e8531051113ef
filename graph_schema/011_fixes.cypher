CREATE INDEX receipt_says IF NOT EXISTS FOR (r:Receipt) ON (r.namespace, r.says);
