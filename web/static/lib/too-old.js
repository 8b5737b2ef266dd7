// Marks a browser that is too old. It is no module, and has the oldest syntax, since such browsers cannot read the rest.
// `findLast`, from iOS 15.4, is the newest thing that the pages cannot do without.

if (!("findLast" in Array.prototype)) document.documentElement.className = "too-old";
