//! The strictly piecewise learner: forbid the shortest subsequences that no example has.

use std::ops::Range;

use itertools::{Either, Itertools};
use linsep_automata::{Alphabet, Letter, Word};
use linsep_base::{Context, Meter, Result};

use crate::Hyperplane;

const TASK: &str = "listing the subsequences";
/// The steps for a forbidden word, beside its letters: about its bytes, up to the model's file.
const STEPS_PER_WORD: usize = 400;
const STEPS_PER_NODE: usize = 100;
/// The lengths up to which the work is counted before it is done.
const FORESEEN_LENGTHS: usize = 32;

/// The least language that has all of `words` and is defined by forbidding subsequences of at most
/// `length` letters. ε weighs 1, and each minimal forbidden subsequence −1.
///
/// The time is linear in the sample, and grows with the number of its subsequences up to `length`.
///
/// # Panics
/// If a letter is outside the alphabet.
///
/// ```
/// use linsep_automata::{Alphabet, Context};
/// let letters = Alphabet::latin(2);
/// let words = ["aab", "abb"].map(|text| letters.word(text).unwrap());
/// let plane = linsep_learner::forbidden::learn(&letters, &words, 2, &Context::default())?;
/// let terms: Vec<_> = plane.subsequences().map(|(word, _)| letters.show(word)).collect();
/// assert_eq!(terms, ["ε", "ba"]);
/// # Ok::<(), linsep_automata::Error>(())
/// ```
pub fn learn(
    alphabet: &Alphabet,
    words: &[Word],
    length: usize,
    context: &Context,
) -> Result<Hyperplane> {
    if words.is_empty() {
        return Ok(Hyperplane::new(alphabet.clone(), [(Word::new(), 0.into())]));
    }
    let meter = &mut context.meter(TASK);
    let words = words.iter().map(Vec::as_slice).unique().collect_vec();
    foresee(alphabet.len(), &words, length, &mut meter.clone())?;
    let trie = Trie::of_subsequences(alphabet.len(), words, length, meter)?;
    let forbidden = trie.minimal_absent(alphabet, length, meter)?;
    let forbidden = forbidden.into_iter().map(|word| (word, (-1).into()));
    let terms = forbidden.chain([(Word::new(), 1.into())]);
    Ok(Hyperplane::new(alphabet.clone(), terms))
}

/// Spends no more than building the trie will, by counting the distinct subsequences of each word
/// that end at each place.
fn foresee(letters: usize, words: &[&[Letter]], length: usize, meter: &mut Meter) -> Result<()> {
    let mut last_place = vec![0; letters];
    let (mut ending, mut before) = (Vec::new(), Vec::new());
    for word in words {
        ending.clear();
        ending.resize(word.len() + 1, 0.0);
        ending[0] = 1.0;
        for _ in 2..length.min(word.len()).min(FORESEEN_LENGTHS) {
            meter.context().check()?;
            before.clear();
            before.extend(ending.iter().scan(0.0, |sum, &count| {
                *sum += count;
                Some(*sum)
            }));
            ending[0] = 0.0;
            word.iter()
                .for_each(|letter| last_place[letter.index()] = 0);
            let mut reads = 0.0;
            for (place, letter) in word.iter().enumerate() {
                // A match that ends before the last such letter would go on with that one.
                let since = std::mem::replace(&mut last_place[letter.index()], place + 1);
                ending[place + 1] =
                    before[place] - since.checked_sub(1).map_or(0.0, |at| before[at]);
                reads += ending[place + 1] * letters.min(word.len() - place - 1) as f64;
            }
            meter.spend(reads as u64)?;
        }
    }
    Ok(())
}

/// The subsequences of a sample. Node 0 is ε.
struct Trie(Vec<Node>);

struct Node {
    parent: u32,
    letter: Letter,
    /// In the order of their letters.
    children: Range<u32>,
}

impl Trie {
    /// Depth first, each node with what follows its leftmost match in every word that has it.
    fn of_subsequences(
        letters: usize,
        mut rests: Vec<&[Letter]>,
        length: usize,
        meter: &mut Meter,
    ) -> Result<Self> {
        let node = |parent, letter| Node {
            parent,
            letter,
            children: 0..0,
        };
        let mut nodes = vec![node(0, Letter(0))];
        let mut next: Vec<Vec<&[Letter]>> = vec![Vec::new(); letters];
        let (mut met, mut last_met_in, mut scan) = (Vec::new(), vec![0; letters], 0u64);
        // The rests of the last of these are those from its place on.
        let mut open = Vec::from_iter((length > 0).then_some((0, 0, 0)));
        while let Some((parent, depth, first_rest)) = open.pop() {
            let is_last = depth + 1 == length;
            for rest in rests.drain(first_rest..) {
                scan += 1;
                let (mut read, mut unmet) = (0, letters);
                while read < rest.len() && unmet > 0 {
                    let letter = rest[read];
                    read += 1;
                    if std::mem::replace(&mut last_met_in[letter.index()], scan) != scan {
                        unmet -= 1;
                        let bucket = &mut next[letter.index()];
                        met.extend(bucket.is_empty().then_some(letter));
                        if bucket.is_empty() || !is_last {
                            bucket.push(&rest[read..]);
                        }
                    }
                }
                meter.spend(read as u64)?;
                if is_last && met.len() == letters {
                    break;
                }
            }
            meter.work([met.len(), STEPS_PER_NODE])?;
            met.sort_unstable();
            let first_child = nodes.len() as u32;
            for letter in met.drain(..) {
                if !is_last {
                    open.push((nodes.len() as u32, depth + 1, rests.len()));
                    rests.append(&mut next[letter.index()]);
                }
                next[letter.index()].clear();
                nodes.push(node(parent, letter));
            }
            nodes[parent as usize].children = first_child..nodes.len() as u32;
            let bytes = 2 * size_of_val(&rests[..]) + size_of_val(&nodes[..]);
            meter.context().reserve(2 * bytes, TASK)?;
        }
        Ok(Self(nodes))
    }

    fn child(&self, node: u32, letter: Letter) -> Option<u32> {
        let Range { start, end } = self.0[node as usize].children;
        let children = &self.0[start as usize..end as usize];
        let place = children.binary_search_by_key(&letter, |child| child.letter);
        place.ok().map(|place| start + place as u32)
    }

    fn word(&self, node: u32) -> Word {
        let path = std::iter::successors(Some(node), |&node| Some(self.0[node as usize].parent));
        let path = path.take_while(|&node| node != 0);
        let mut word = path.map(|node| self.0[node as usize].letter).collect_vec();
        word.reverse();
        word
    }

    /// The words up to `length` that it lacks, though it has them with any one letter left out.
    fn minimal_absent(
        &self,
        alphabet: &Alphabet,
        length: usize,
        meter: &mut Meter,
    ) -> Result<Vec<Word>> {
        let mut absent = Vec::new();
        // A node, and after it the nodes of its word with each letter left out.
        let (mut stack, mut depths) = (vec![0], vec![0]);
        let mut shorter = Vec::new();
        while let Some(depth) = depths.pop().filter(|_| length > 0) {
            shorter.clear();
            shorter.extend(stack.drain(stack.len() - depth..));
            let node = stack.pop().expect("one for each depth");
            let letters = match shorter.first() {
                Some(&tail) => Either::Left(
                    self.0[tail as usize]
                        .children
                        .clone()
                        .map(|child| self.0[child as usize].letter),
                ),
                None => Either::Right(alphabet.letters()),
            };
            meter.work([letters.len(), depth + 1, 4])?;
            for letter in letters {
                let mut longer = shorter.iter().map(|&part| self.child(part, letter));
                match self.child(node, letter) {
                    Some(child) if depth + 1 < length => {
                        depths.push(depth + 1);
                        stack.extend([child].into_iter().chain(longer.flatten()).chain([node]));
                    }
                    None if longer.all(|part| part.is_some()) => {
                        meter.spend((STEPS_PER_WORD + 16 * (depth + 1)) as u64)?;
                        absent.push([self.word(node), vec![letter]].concat());
                    }
                    _ => {}
                }
            }
        }
        Ok(absent)
    }
}
