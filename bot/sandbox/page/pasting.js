// Reading a pasted block as the lines to send, one after another.

const folded = (name) => name.toLowerCase().replace(/[\s@-]/g, "");

// The person that a line such as "as GM" or "as Lys" switches to, if it is such a line.
export function personIn(line, people) {
  const named = line.trim().match(/^as (.+)$/i);
  if (!named) return undefined;
  const isNamed = (name) => name && folded(name) === folded(named[1]);
  return people.find((person) => [person.name, person.plays, person.beganAs].some(isNamed));
}

export function splitBlock(text, people) {
  const [first, ...rest] = text.split("\n");
  const isChat = !first.startsWith("/") && !personIn(first, people);
  if (isChat) return [text];

  const pieces = [first];
  for (const line of rest) {
    const isCommand = /^\s*\/[a-z]/.test(line);
    const followsSwitch = personIn(pieces.at(-1), people);
    if (isCommand || followsSwitch || personIn(line, people)) pieces.push(line);
    else pieces.push(`${pieces.pop()}\n${line}`); // A command's text can run over several lines.
  }
  return pieces.map((piece) => piece.trim()).filter(Boolean);
}
