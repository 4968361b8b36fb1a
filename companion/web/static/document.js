import { onCommands } from "./common.js";

// It stays busy until the table's page has replaced it.
onCommands((taken) => taken && new Promise(() => location.replace("./")));
