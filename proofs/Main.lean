import Proofs.Eta
import Proofs.Kernel
import Proofs.Minimize
import Proofs.ShortLayers

/-!
# The reference program

It reads one question a line, and answers it by the definitions that the theorems are about. Only
the reading and printing are not proved. `CONTRIBUTING.md` lists the questions.
-/

namespace Linsep.Reference

/-! ## Reading -/

/-- Takes fields from the front of a question. -/
abbrev Parser := StateT (List String) (Except String)

def field : Parser String := do
  let first :: rest ← get | throw "the line ends too soon"
  set rest
  return first

def integer : Parser Int := do
  let text ← field
  let some value := text.toInt? | throw s!"{text} is not an integer"
  return value

def natural : Parser Nat := do
  let value ← integer
  let some value := value.toNat? | throw s!"{value} is negative"
  return value

def below (bound : Nat) : Parser (Fin bound) := do
  let value ← natural
  if small : value < bound then return ⟨value, small⟩ else throw s!"{value} is not below {bound}"

def word (letters : Nat) : Parser (Word (Fin letters)) := do
  let text ← field
  if text = "ε" then return []
  text.toList.mapM fun letter =>
    let index := letter.toNat - 'a'.toNat
    if known : 'a' ≤ letter ∧ index < letters then return ⟨index, known.2⟩
    else throw s!"{letter} is not one of the first {letters} letters"

/-- For each state: 1 if it accepts or else 0, and where each letter leads. State 0 is the start. -/
def automaton (letters : Nat) : Parser (Σ states, DFA (Fin letters) (Fin states)) := do
  let states + 1 ← natural | throw "an automaton needs a state"
  let rows ← Vector.ofFnM (n := states + 1) fun _ => do
    let accepts ← below 2
    let targets ← Vector.ofFnM (n := letters) fun _ => below (states + 1)
    return (accepts, targets)
  return ⟨states + 1, { start := 0, next := fun q a => rows[q].2[a], accepting := (rows[·].1 = 1) }⟩

/-- The number of terms, and for each its word, numerator and denominator. -/
def hyperplane (letters : Nat) : Parser (Hyperplane (Word (Fin letters)) Rat) := do
  (List.range (← natural)).mapM fun _ => do
    let subsequence ← word letters
    let numerator ← integer
    let denominator + 1 ← natural | throw "a denominator is 0"
    return (subsequence, mkRat numerator (denominator + 1))

/-! ## Answering -/

def showWord {letters : Nat} (w : Word (Fin letters)) : String :=
  if w.isEmpty then "ε" else .ofList (w.map fun letter => .ofNat ('a'.toNat + letter.val))

def showWeights {letters : Nat} (h : Hyperplane (Word (Fin letters)) Int) : String :=
  " ".intercalate (h.map fun (subsequence, weight) => s!"{showWord subsequence}:{weight}")

instance {letters : Nat} (h : Hyperplane (Word (Fin letters)) Rat) :
    DecidablePred (accepted shuffle h) :=
  fun w => inferInstanceAs (Decidable (0 < score shuffle h w))

def answer : Parser String := do
  let question ← field
  let letters ← natural
  match question with
  | "testable" =>
    let ⟨_, M⟩ ← automaton letters
    return toString (decide (PiecewiseTestable M.language))
  | "eta" =>
    let ⟨_, M⟩ ← automaton letters
    return showWeights (etaHyperplane M.minimize.tabulate)
  | "layers" =>
    let ⟨_, M⟩ ← automaton letters
    return showWeights (shortLayeredWeights M.language (← natural))
  | "score" =>
    let h ← hyperplane letters
    let w ← word letters
    return s!"{score shuffle h w} {decide (accepted shuffle h w)}"
  | "kernel" => return toString (kernelByTable (← word letters) (← word letters))
  | _ => throw s!"{question} is not testable, eta, layers, score or kernel"

def answerLine (line : String) : Except String String := do
  let fields := (line.trimAscii.toString.splitOn " ").filter (· ≠ "")
  match ← answer.run fields with
  | (text, []) => return text
  | (_, extra :: _) => throw s!"{extra} is left over"

end Linsep.Reference

def main : IO UInt32 := do
  let input ← IO.getStdin
  let mut number := 1
  repeat
    let line ← input.getLine
    if line.isEmpty then break
    match Linsep.Reference.answerLine line with
    | .ok text => IO.println text
    | .error cause =>
      IO.eprintln s!"error: line {number}: {cause}"
      return 2
    number := number + 1
  return 0
