// Shows a plain message in a browser that is too old. It is written so that any browser can run it.
// `toSorted` came with exactly the oldest that are supported: Safari 16, Chrome 110 and Firefox 115.

if (!Array.prototype.toSorted) document.documentElement.className += " too-old";
