// Small tools for the page's elements.

function add(parent, tag, className, namespace) {
  const node = namespace ? document.createElementNS(namespace, tag) : document.createElement(tag);
  node.setAttribute("class", className);
  return parent.appendChild(node);
}

function say(node, words) {
  if (node.textContent !== words) node.textContent = words; // or a screen reader would repeat it
}
