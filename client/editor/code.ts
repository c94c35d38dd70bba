// The box that the script is typed in: CodeMirror, set up for Lua.
import {
  acceptCompletion,
  autocompletion,
  type CompletionContext,
  type CompletionResult,
  closeBrackets,
  closeBracketsKeymap,
  insertBracket,
} from "@codemirror/autocomplete";
import { defaultKeymap, history, historyKeymap, indentWithTab } from "@codemirror/commands";
import {
  bracketMatching,
  HighlightStyle,
  type IndentContext,
  indentOnInput,
  indentService,
  StreamLanguage,
  syntaxHighlighting,
  syntaxTree,
} from "@codemirror/language";
import { lua } from "@codemirror/legacy-modes/mode/lua";
import { lintGutter, setDiagnostics } from "@codemirror/lint";
import { searchKeymap } from "@codemirror/search";
import { EditorState, type Extension, type Line } from "@codemirror/state";
import { drawSelection, EditorView, keymap, lineNumbers } from "@codemirror/view";
import { tags } from "@lezer/highlight";
import { element } from "../ui/dom";
import type { Completer } from "./api";
import type { LineError } from "./host";
import { MOST_CHARACTERS } from "./shelf";

export interface CodeOptions {
  /** It is undefined until the API's tables have come. */
  readonly completer: () => Completer | undefined;
  readonly onEdit: (source: string) => void;
  /** Called in place of an edit that would pass the limit. */
  readonly onTooLong: () => void;
  readonly onEscape: () => void;
}

const COLORS = HighlightStyle.define([
  { tag: tags.keyword, color: "var(--accent)" },
  { tag: tags.string, color: "#8fe3a0" },
  { tag: tags.number, color: "#8ec5ff" },
  { tag: tags.comment, color: "var(--quiet)" },
]);

const THEME = EditorView.theme(
  {
    "&": { height: "100%", background: "var(--well)" },
    "&.cm-focused": { outline: "1px solid var(--accent)" },
    ".cm-scroller": { fontFamily: "var(--mono)", lineHeight: "1.45" },
    ".cm-gutters": { background: "var(--well)", color: "var(--quiet)" },
    ".cm-tooltip, .cm-panels": { background: "var(--panel)", border: "1px solid var(--line)" },
    ".cm-completionDetail": { color: "var(--quiet)", fontStyle: "normal" },
    ".cm-tooltip.cm-tooltip-autocomplete > ul": { maxWidth: "min(420px, 90vw)" },
  },
  { dark: true },
);

const OPENS_BLOCK = /(\b(then|do|repeat|else)|\bfunction\b[^()]*\([^()]*\)|[({])\s*(--.*)?$/;
const CLOSES_BLOCK = /^\s*((end|until|else|elseif)\b|\})/;

/** The library's own rule for Lua would indent twice after `Connect(function()`. */
function indentation(context: IndentContext, position: number): number {
  const earlier = context.state.sliceDoc(0, context.lineAt(position).from).trimEnd();
  const above = earlier.slice(earlier.lastIndexOf("\n") + 1);
  const opens = OPENS_BLOCK.test(above) && !above.trimStart().startsWith("--");
  const steps = Number(opens) - Number(CLOSES_BLOCK.test(context.textAfterPos(position)));
  return Math.max(0, context.countColumn(/^\s*/.exec(above)?.[0] ?? "") + steps * context.unit);
}

function complete(context: CompletionContext, completer: Completer | undefined): CompletionResult | null {
  const from = context.matchBefore(/\w*/)?.from ?? context.pos;
  const before = context.state.sliceDoc(0, from);
  const token = syntaxTree(context.state).resolveInner(context.pos, -1).name;
  const isWanted = context.explicit || from < context.pos || /([^.]\.|:|\(["'])$/.test(before.slice(-2));
  if (!completer || !isWanted || token === "comment" || token === "number") return null;
  const options = token === "string" ? completer.suggestInString(before) : completer.suggest(before);
  // Enter takes a suggestion, so none is left up for a word that is whole, such as an `end` at the end of its line.
  const word = context.state.sliceDoc(from, context.pos);
  return context.explicit || !options.some(({ label }) => label === word) ? { from, options } : null;
}

/** Left to itself, Chromium gives text that replaces a selection a style attribute, which the page's policy forbids. */
function typeOverSelection({ inputType, data, cancelable }: InputEvent, view: EditorView): boolean {
  const { state } = view;
  if (inputType !== "insertText" || !data || !cancelable || state.selection.main.empty) return false;
  const typed = () => state.update(state.replaceSelection(data), { userEvent: "input.type", scrollIntoView: true });
  view.dispatch((data.length === 1 && insertBracket(state, data)) || typed());
  return true;
}

export class Code {
  readonly element = element("div", { className: "code" });
  private readonly view: EditorView;
  private readonly extensions: Extension;
  /** Each tool keeps its cursor and its undo while another is shown. */
  private readonly states = new WeakMap<object, EditorState>();
  private shown: object = {};

  constructor({ completer, onEdit, onTooLong, onEscape }: CodeOptions) {
    const leave = () => {
      onEscape();
      return true;
    };
    const keys = [...closeBracketsKeymap, ...searchKeymap, ...defaultKeymap, ...historyKeymap];
    this.extensions = [
      [THEME, lineNumbers(), lintGutter(), drawSelection(), EditorView.lineWrapping, syntaxHighlighting(COLORS)],
      [StreamLanguage.define(lua), indentService.of(indentation), indentOnInput(), bracketMatching(), closeBrackets()],
      history(),
      autocompletion({ icons: false, override: [(context) => complete(context, completer())] }),
      keymap.of([{ key: "Tab", run: acceptCompletion }, indentWithTab, ...keys, { key: "Escape", run: leave }]),
      EditorView.domEventHandlers({ beforeinput: typeOverSelection }),
      EditorView.contentAttributes.of({ "aria-label": "Script" }),
      EditorView.updateListener.of((update) => update.docChanged && onEdit(update.state.doc.toString())),
      EditorState.changeFilter.of(({ newDoc }) => {
        if (newDoc.length > MOST_CHARACTERS) queueMicrotask(onTooLong);
        return newDoc.length <= MOST_CHARACTERS;
      }),
    ];
    // In a document, CodeMirror would add a <style>, which the content security policy forbids. In a shadow root it
    // adopts a style sheet instead.
    const root = this.element.attachShadow({ mode: "open" });
    this.view = new EditorView({
      root,
      parent: root,
      state: EditorState.create({ extensions: EditorView.editable.of(false) }),
    });
  }

  show(tool: object, source: string): void {
    this.states.set(this.shown, this.view.state);
    this.shown = tool;
    this.view.setState(this.states.get(tool) ?? EditorState.create({ doc: source, extensions: this.extensions }));
  }

  mark(errors: readonly LineError[]): void {
    const diagnostics = errors.map(({ line: number, message }) => {
      const { from, to, text } = this.line(number);
      return {
        from: Math.min(from + text.length - text.trimStart().length, to),
        to,
        message,
        severity: "error" as const,
      };
    });
    this.view.dispatch(setDiagnostics(this.view.state, diagnostics));
  }

  goTo(number: number): void {
    this.view.dispatch({ selection: { anchor: this.line(number).to }, scrollIntoView: true });
    this.focus();
  }

  focus(): void {
    this.view.focus();
  }

  private line(number: number): Line {
    const { doc } = this.view.state;
    return doc.line(Math.min(number, doc.lines));
  }
}
