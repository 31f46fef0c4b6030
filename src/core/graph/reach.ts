/** Everything that `next` leads to from the starts, nearest first, each with the start that reached it. */
export function reach<Node>(starts: Iterable<Node>, next: (node: Node) => Node[]): Map<Node, Node> {
  const reached = new Map<Node, Node>();
  for (const start of starts) for (const node of next(start)) if (!reached.has(node)) reached.set(node, start);
  // A Map's iterator also visits what is added on the way.
  for (const [node, start] of reached)
    for (const other of next(node)) if (!reached.has(other)) reached.set(other, start);
  return reached;
}

/**
 * The groups of nodes that all lead to each other, each in the order of a walk from its first node.
 * Tarjan's algorithm, with a stack of its own so that a long chain cannot overflow the call stack.
 */
export function cycles<Node>(nodes: Node[], next: (node: Node) => Node[]): Node[][] {
  const order = new Map<Node, number>();
  const done = new Set<Node>();
  const open: Node[] = [];
  const found: Node[][] = [];
  const enter = (node: Node): { node: Node; targets: Node[]; at: number; low: number; depth: number } => {
    order.set(node, order.size);
    return { node, targets: next(node), at: 0, low: order.size - 1, depth: open.push(node) - 1 };
  };

  for (const start of nodes) {
    const path = order.has(start) ? [] : [enter(start)];
    for (let frame = path.at(-1); frame; frame = path.at(-1)) {
      const target = frame.targets[frame.at++];
      if (target !== undefined) {
        const seen = order.get(target);
        if (seen === undefined) path.push(enter(target));
        else if (!done.has(target)) frame.low = Math.min(frame.low, seen);
        continue;
      }
      path.pop();
      const parent = path.at(-1);
      if (parent) parent.low = Math.min(parent.low, frame.low);
      if (frame.low !== order.get(frame.node)) continue;
      const group = open.splice(frame.depth);
      for (const node of group) done.add(node);
      if (group.length > 1 || frame.targets.includes(frame.node)) found.push(group);
    }
  }
  return found;
}
