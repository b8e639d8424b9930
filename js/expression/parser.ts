// Python's grammar for one expression or assignment.
import { ValueError } from '../runtime/errors';
import { fail } from '../runtime/failure';
import { failSyntax } from './marks';
import { BINARY_OPERATORS, COMPARISON, UNARY, UNARY_OPERATORS } from './operators';
import { PLACEHOLDER, type Token, tokensOf } from './tokens';
import { ELLIPSIS, type Value } from './values';

const LONGEST_TEXT = 10_000;
/** Parsing and evaluating are recursive, and this keeps both far from the end of the stack. */
const DEEPEST_NESTING = 500;

/** Each kind of node, with the meaning of its `text` and `parts`. */
type Kind =
  | 'literal'
  | 'name' // the name
  | 'placeholder' // its number, as the value
  | 'unary' // the operator; the operand
  | 'binary' // the operator; the operands
  | 'tuple' // the items
  | 'list' // the items
  | 'starred' // what is unpacked
  | 'slice' // start, stop and step
  | 'attribute' // the name; the object
  | 'subscript' // the object and the index
  | 'call' // the function, the positional arguments, and the keywords
  | 'keyword' // the name; the argument
  | 'assignment'; // the operator before `=`, if any; the target and the value

export interface Node {
  kind: Kind;
  /** Where an error puts its mark. */
  at: number;
  text: string;
  parts: Node[];
  depth: number;
  /** Whether it is written out in literals, so that `value` can keep its value once that is known. */
  isConstant: boolean;
  value: Value | undefined;
  /** What evaluation has worked out once: an operator's function, or a constant in the form that its user takes. */
  prepared: unknown;
}

export interface Expression {
  text: string;
  root: Node;
  placeholders: number;
}

const LITERALS: Record<string, Value> = { True: true, False: false, None: null, '...': ELLIPSIS };
const CONSTANT_KINDS: Kind[] = ['literal', 'unary', 'tuple', 'list', 'slice'];

/** What to write for words and signs that an expression lacks. */
const REPLACEMENTS: Record<string, string> = {
  and: '&',
  '&&': '&',
  or: '|',
  '||': '|',
  not: '~',
  '!': '~',
  is: '==',
  '===': '==',
  '!==': '!=',
  in: 'np.isin',
  if: 'np.where',
  '?': 'np.where',
};

class Parser {
  placeholders = 0;
  private readonly tokens: Token[];
  private position = 0;
  private nesting = 0;

  constructor(private readonly source: string) {
    this.tokens = tokensOf(source);
  }

  statement(): Node {
    const item = (): Node => this.item();
    let root = this.itemOrTuple('', item);
    const sign = this.next;
    // A comparison would have been taken as part of the root.
    if (sign.text.endsWith('=') && !Object.hasOwn(REPLACEMENTS, sign.text)) {
      const isVariable = root.kind === 'name' || root.kind === 'placeholder';
      if (root.kind !== 'subscript' && !(isVariable && sign.text !== '=')) {
        this.refuse('only the elements of a tensor can be assigned to, as in a[...] = 0 or a += 1');
      }
      this.position++;
      root = this.node('assignment', sign, [root, this.itemOrTuple('', item)], sign.text.slice(0, -1));
    }
    this.expect('');
    return root;
  }

  private get next(): Token {
    return this.tokens[this.position];
  }

  private take(text: string): boolean {
    return this.next.text === text && ++this.position > 0;
  }

  private expect(text: string): void {
    if (!this.take(text)) this.refuseNext(text && `'${text}'`);
  }

  private refuse(problem: string, { at }: { at: number } = this.next): never {
    return failSyntax(problem, this.source, at);
  }

  private refuseNext(expected: string): never {
    const { text } = this.next;
    if (Object.hasOwn(REPLACEMENTS, text)) this.refuse(`use ${REPLACEMENTS[text]} in place of '${text}'`);
    return this.refuse(`expected ${expected || 'an operator or the end'}`);
  }

  private limitNesting(depth: number, token: Token): void {
    if (depth > DEEPEST_NESTING) this.refuse(`the expression is nested more than ${DEEPEST_NESTING} deep`, token);
  }

  private node(kind: Kind, token: Token, parts: Node[], text = token.text, value?: Value): Node {
    const depth = 1 + parts.reduce((most, part) => Math.max(most, part.depth), 0);
    this.limitNesting(depth, token);
    const isConstant = CONSTANT_KINDS.includes(kind) && parts.every((part) => part.isConstant);
    return { kind, at: token.at, text, parts, depth, isConstant, value, prepared: undefined };
  }

  /** What commas separate, up to the closing sign. */
  private items(closing: string, item: () => Node): Node[] {
    const items: Node[] = [];
    while (this.next.text !== closing) {
      items.push(item());
      if (!this.take(',')) break;
    }
    return items;
  }

  private itemOrTuple(closing: string, item: () => Node): Node {
    const start = this.next;
    const first = item();
    if (this.take(',')) return this.node('tuple', start, [first, ...this.items(closing, item)]);
    return first.kind === 'starred' ? this.refuse('* can only unpack into a call, a tuple or a list', first) : first;
  }

  private item(): Node {
    const star = this.next;
    return this.take('*') ? this.node('starred', star, [this.operation()]) : this.operation();
  }

  private argument(): Node {
    const name = this.next;
    if (!name.isName || this.tokens[this.position + 1].text !== '=') return this.item();
    this.position += 2;
    return this.node('keyword', name, [this.operation()]);
  }

  private indexPart(): Node {
    const start = this.next;
    const none = this.node('literal', start, [], '', null);
    const first = start.text === ':' ? none : this.item();
    if (this.next.text !== ':' || first.kind === 'starred') return first;
    const bound = (): Node => (this.take(':') && !':,]'.includes(this.next.text) ? this.operation() : none);
    return this.node('slice', start, [first, bound(), bound()]);
  }

  /** An operand, and the operators after it whose precedence is at least `least`. */
  private operation(least = COMPARISON): Node {
    const first = this.next;
    this.limitNesting(++this.nesting, first);
    const isUnary = UNARY_OPERATORS.has(first.text) && this.take(first.text);
    let left = isUnary ? this.node('unary', first, [this.operation(UNARY)]) : this.trailers(this.atom());
    for (let isCompared = false; ;) {
      const sign = this.next;
      const precedence = BINARY_OPERATORS.get(sign.text)?.precedence ?? -1;
      if (precedence < least) break;
      if (isCompared) this.refuse('comparisons cannot be chained: use &, as in (a < b) & (b < c)');
      isCompared = precedence === COMPARISON;
      this.position++;
      // `**` groups from the right, and its exponent may have a sign.
      left = this.node('binary', sign, [left, this.operation(Math.min(precedence + 1, UNARY))]);
    }
    this.nesting--;
    return left;
  }

  private atom(): Node {
    const token = this.tokens[this.position++];
    const { text } = token;
    const value = Object.hasOwn(LITERALS, text) ? LITERALS[text] : token.value;
    if (value !== undefined) return this.node('literal', token, [], text, value);
    if (text === PLACEHOLDER) return this.node('placeholder', token, [], text, this.placeholders++);
    if (token.isName && !Object.hasOwn(REPLACEMENTS, text)) return this.node('name', token, []);
    if (text !== '(' && text !== '[') {
      this.position--;
      this.refuseNext('a value');
    }
    const closing = text === '(' ? ')' : ']';
    const item = (): Node => this.item();
    const inner =
      text === '(' && this.next.text !== closing
        ? this.itemOrTuple(closing, item)
        : this.node(text === '(' ? 'tuple' : 'list', token, this.items(closing, item));
    this.expect(closing);
    return inner;
  }

  /** Adds the attributes, subscripts and calls that follow. */
  private trailers(object: Node): Node {
    for (let token = this.next; ; token = this.next) {
      if (this.take('.')) {
        if (!this.next.isName) this.refuseNext('a name');
        object = this.node('attribute', this.tokens[this.position++], [object]);
      } else if (this.take('[')) {
        object = this.node('subscript', token, [object, this.itemOrTuple(']', () => this.indexPart())]);
        this.expect(']');
      } else if (this.take('(')) {
        const args = this.items(')', () => this.argument());
        this.checkKeywords(args);
        object = this.node('call', { ...token, at: object.at }, [object, ...args]);
        this.expect(')');
      } else return object;
    }
  }

  private checkKeywords(args: Node[]): void {
    const keywords = new Set<string>();
    for (const arg of args) {
      if (arg.kind !== 'keyword') {
        if (keywords.size > 0) this.refuse('a positional argument follows a keyword', arg);
      } else if (keywords.has(arg.text)) this.refuse(`${arg.text} was given twice`, arg);
      else keywords.add(arg.text);
    }
  }
}

export function parse(text: string): Expression {
  if (text.length > LONGEST_TEXT)
    fail(ValueError, `the text has ${text.length} characters; the most is ${LONGEST_TEXT}`);
  const parser = new Parser(text);
  const root = parser.statement();
  return { text, root, placeholders: parser.placeholders };
}
