// Leads a plain address, as in a bookmark or a notification, to this browser's login. The storage is this port's alone.
const { root, state } = document.currentScript.dataset;
const known = localStorage.getItem("root");

if (state === "signed-in") localStorage.setItem("root", root);
else if (known === root) localStorage.removeItem("root");
else if (/^\/~[0-9a-f]{32}$/.test(known)) location.replace(`${known}/login${location.search}${location.hash}`);
