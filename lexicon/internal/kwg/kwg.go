// Package kwg reads and writes Kurnia word graphs, the files in which wolges, Woogles, Macondo and MAGPIE keep
// word lists. A letter is its place in the language's alphabet, counted from 1.
package kwg

import (
	"encoding/binary"
	"errors"
	"fmt"
	"iter"
)

// An arc is four bytes, least significant first: the index of the arcs that follow it, two flags and a letter. The
// arcs of a node lie together. The file's first arc leads to the words, and its second to a GADDAG, which is not read.
type arc uint32

const (
	indexBits arc = 1<<22 - 1
	endsNode  arc = 1 << 22
	endsWord  arc = 1 << 23

	// MaxSize is the size of a file whose every index is in use.
	MaxSize = 4 * (int(indexBits) + 1)

	maxWordLength = 64
)

func (a arc) letter() byte { return byte(a >> 24) }
func (a arc) next() int    { return int(a & indexBits) }

// A Graph is a file that has been found sound.
type Graph struct {
	data  []byte
	words int
}

func (g *Graph) arc(i int) arc { return arc(binary.LittleEndian.Uint32(g.data[4*i:])) }

// Len returns the number of words.
func (g *Graph) Len() int { return g.words }

// Parse checks a graph in one pass. It refuses one that has more than maxWords words, or a letter above letters.
func Parse(data []byte, letters, maxWords int) (*Graph, error) {
	g := &Graph{data: data}
	if len(data) < 8 || len(data)%4 != 0 || len(data) > MaxSize || g.arc(0).letter() != 0 {
		return nil, errors.New("this is not a whole .kwg graph")
	}
	if g.arc(0).next() == 0 {
		return nil, errors.New("the graph holds no words, or only a GADDAG")
	}
	c := checker{Graph: g, letters: letters, maxWords: maxWords, nodes: make([]summary, len(data)/4)}
	root, err := c.check(g.arc(0).next(), 1)
	if err != nil {
		return nil, err
	}
	g.words = int(root.words)
	return g, nil
}

// A summary describes all that follows a node.
type summary struct {
	words   uint32 // 0 until the node is checked
	longest uint8
	entered bool
}

type checker struct {
	*Graph
	letters, maxWords int
	nodes             []summary
}

func damaged(how string) error { return errors.New("the graph is damaged: " + how) }

func (c *checker) check(node, depth int) (summary, error) {
	if node >= len(c.nodes) {
		return summary{}, damaged("it is cut short")
	}
	s := &c.nodes[node]
	switch {
	case depth+int(s.longest) > maxWordLength:
		return summary{}, damaged("a word in it is too long")
	case s.words > 0:
		return *s, nil
	case s.entered:
		return summary{}, damaged("it runs in a circle")
	}
	s.entered = true
	var sum summary
	var previous byte
	for i := node; i < len(c.nodes); i++ {
		a := c.arc(i)
		below, err := c.checkArc(a, previous, depth)
		if err != nil {
			return summary{}, err
		}
		previous = a.letter()
		sum.words += below.words
		sum.longest = max(sum.longest, below.longest+1)
		if int(sum.words) > c.maxWords {
			return summary{}, fmt.Errorf("a list may hold at most %d words", c.maxWords)
		}
		if a&endsNode != 0 {
			*s = sum
			return sum, nil
		}
	}
	return summary{}, damaged("it is cut short")
}

func (c *checker) checkArc(a arc, previous byte, depth int) (below summary, err error) {
	switch {
	case a.letter() <= previous:
		return below, damaged("its letters are out of order")
	case int(a.letter()) > c.letters:
		return below, fmt.Errorf(
			"the graph has more than these tiles' %d letters: it is damaged, or for another language", c.letters)
	case a.next() == 0 && a&endsWord == 0:
		return below, damaged("a path ends in no word")
	case a.next() != 0:
		below, err = c.check(a.next(), depth+1)
	}
	if a&endsWord != 0 {
		below.words++
	}
	return below, err
}

// Words yields the words in order, reusing one slice.
func (g *Graph) Words() iter.Seq[[]byte] {
	return func(yield func([]byte) bool) { g.each(g.arc(0).next(), make([]byte, 0, maxWordLength), yield) }
}

func (g *Graph) each(node int, start []byte, yield func([]byte) bool) bool {
	for i := node; ; i++ {
		a := g.arc(i)
		word := append(start, a.letter()) //nolint:gocritic // start keeps its length for the next letter
		if a&endsWord != 0 && !yield(word) || a.next() != 0 && !g.each(a.next(), word, yield) {
			return false
		}
		if a&endsNode != 0 {
			return true
		}
	}
}

// Encode returns the file for words that are sorted, distinct and not empty.
func Encode(words []string) []byte {
	e := encoder{data: make([]byte, 8), nodes: map[string]arc{}}
	root := e.add(words, 0)
	binary.LittleEndian.PutUint32(e.data, uint32(root|endsNode))
	binary.LittleEndian.PutUint32(e.data[4:], uint32(endsNode))
	return e.data
}

// An encoder stores each distinct node once.
type encoder struct {
	data  []byte
	nodes map[string]arc
}

// add returns the index of the node for words that share their first depth letters, and are longer.
func (e *encoder) add(words []string, depth int) arc {
	if len(words) == 0 {
		return 0
	}
	var node []byte
	for len(words) > 0 {
		n := 1
		for n < len(words) && words[n][depth] == words[0][depth] {
			n++
		}
		a, longer := arc(words[0][depth])<<24, words[:n]
		if len(words[0]) == depth+1 {
			a, longer = a|endsWord, words[1:n]
		}
		if n == len(words) {
			a |= endsNode
		}
		node = binary.LittleEndian.AppendUint32(node, uint32(a|e.add(longer, depth+1)))
		words = words[n:]
	}
	if e.nodes[string(node)] == 0 {
		e.nodes[string(node)] = arc(len(e.data) / 4)
		e.data = append(e.data, node...)
	}
	return e.nodes[string(node)]
}
