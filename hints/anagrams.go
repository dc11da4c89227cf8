package hints

import (
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/scrabbletron/scrabbletron/board"
)

// tableBudget is what the tables keep within, if the words themselves leave room.
// A smaller filter makes the search slower, never wrong.
const tableBudget = 16 << 20

// A key is the sum of the keys of some letters, so it ignores their order, and a
// rack's key and a slot's simply add. Two choices of letters share one with odds of 1 in 2^64.
type key = uint64

var letterKeys = func() (keys [256]key) {
	random := rand.NewPCG(0x5c4abb1e, 0x7404)
	for i := range keys {
		keys[i] = random.Uint64()
	}
	return keys
}()

func keyOf[T ~byte](word []T) (k key) {
	for _, letter := range word {
		k += letterKeys[letter]
	}
	return k
}

// spread maps a key evenly onto 0..n-1.
func spread(k key, n int) int { return int(k >> 32 * uint64(n) >> 32) }

// anagrams finds words by their letters. It is indexed by their length.
type anagrams [board.Size + 1]shelf

// A shelf holds the words of one length in a hash table, behind two filters that
// may say yes wrongly, but never no.
type shelf struct {
	length  int
	letters []byte   // the words back to back, bucket by bucket
	buckets []uint32 // the number of each bucket's first word
	present []uint64 // two bits for each word's key
	// For each word's key less one letter, that letter's bit in each half of a
	// cell, turned by some bits of the key. One read thus tries a blank as every letter.
	lacking []uint64
}

// newAnagrams goes through the words three times, which spares it a copy of them.
func newAnagrams(words iter.Seq[[]board.Tile]) *anagrams {
	a := new(anagrams)
	var counts [len(a)]int
	for word := range words {
		counts[len(word)]++
	}
	a.allocate(counts)
	for word := range words {
		a[len(word)].count(word)
	}
	for i := range a {
		var sum uint32
		for b, n := range a[i].buckets {
			a[i].buckets[b], sum = sum, sum+n
		}
	}
	for word := range words {
		a[len(word)].store(word)
	}
	return a
}

func (a *anagrams) allocate(counts [board.Size + 1]int) {
	// Long words are many and seldom asked for, so they get less of the filter.
	cells := func(length int) int { return counts[length] * length / (2 + 3*min(length/10, 1)) }
	room, wanted := tableBudget, 1
	for length, n := range counts {
		a[length] = shelf{
			length:  length,
			letters: make([]byte, n*length+len(packedWord{})),
			buckets: make([]uint32, n*2/3+2),
			present: make([]uint64, n/4+1),
		}
		room -= len(a[length].letters) + 4*len(a[length].buckets) + 8*len(a[length].present)
		wanted += 8 * cells(length)
	}
	share := min(1, max(0.15, float64(room)/float64(wanted)))
	for length := range a {
		a[length].lacking = make([]uint64, 1+int(share*float64(cells(length))))
	}
}

func (s *shelf) bucket(k key) int { return spread(k, len(s.buckets)-1) }

// count notes a word one bucket along, where store will use the running total as its cursor.
func (s *shelf) count(word []board.Tile) {
	k := keyOf(word)
	s.buckets[s.bucket(k)+1]++
	s.present[spread(k, len(s.present))] |= presenceBits(k)
	for _, letter := range word {
		rest, bit := k-letterKeys[letter], uint32(1)<<(letter%32)
		s.lacking[spread(rest, len(s.lacking))] |= uint64(bits.RotateLeft32(bit, int(rest))) | uint64(bits.RotateLeft32(bit, int(rest>>5)))<<32
	}
}

func (s *shelf) store(word []board.Tile) {
	cursor := &s.buckets[s.bucket(keyOf(word))+1]
	for i, letter := range word {
		s.letters[int(*cursor)*s.length+i] = byte(letter)
	}
	*cursor++
}

func presenceBits(k key) uint64 { return 1<<(k&63) | 1<<(k>>6&63) }

func (s *shelf) mayHold(k key) bool {
	return ^s.present[spread(k, len(s.present))]&presenceBits(k) == 0
}

// mayComplete returns the letters that may make a word when added to those of a key.
func (s *shelf) mayComplete(k key) letterSet {
	cell := s.lacking[spread(k, len(s.lacking))]
	letters := uint64(bits.RotateLeft32(uint32(cell), -int(k)) & bits.RotateLeft32(uint32(cell>>32), -int(k>>5)))
	return letters | letters<<32
}

// A candidate is a word, and the letters in it that blanks must stand for.
type candidate struct {
	word   packedWord
	blanks uint64 // a letter in each byte, with equal letters side by side
}

// find appends the words made of a key's letters and some blanks. So that each
// comes once, a blank stands only for letters among those left by the blank before it.
func (s *shelf) find(found []candidate, k key, blanks int, among letterSet, named uint64) []candidate {
	switch blanks {
	case 0:
		if s.mayHold(k) {
			found = s.read(found, k, named)
		}
	case 1:
		found = s.complete(found, k, s.mayComplete(k)&among, named)
	case 2:
		// Reading the filter for every letter first lets the cache misses overlap.
		var second [board.MaxLetters + 1]letterSet
		var promising letterSet
		for rest := among; rest != 0; rest &= rest - 1 {
			letter := bits.TrailingZeros64(rest) & 63
			second[letter] = s.mayComplete(k+letterKeys[letter]) & rest
			promising |= min(second[letter], 1) << letter
		}
		for ; promising != 0; promising &= promising - 1 {
			letter := bits.TrailingZeros64(promising) & 63
			found = s.complete(found, k+letterKeys[letter], second[letter], named<<8|uint64(letter))
		}
	default:
		for ; among != 0; among &= among - 1 {
			letter := bits.TrailingZeros64(among)
			found = s.find(found, k+letterKeys[letter], blanks-1, among, named<<8|uint64(letter))
		}
	}
	return found
}

func (s *shelf) complete(found []candidate, k key, letters letterSet, named uint64) []candidate {
	for ; letters != 0; letters &= letters - 1 {
		letter := bits.TrailingZeros64(letters)
		if whole := k + letterKeys[letter]; s.mayHold(whole) {
			found = s.read(found, whole, named<<8|uint64(letter))
		}
	}
	return found
}

func (s *shelf) read(found []candidate, k key, named uint64) []candidate {
	b := s.bucket(k)
	for at, end := int(s.buckets[b])*s.length, int(s.buckets[b+1])*s.length; at < end; at += s.length {
		if keyOf(s.letters[at:at+s.length]) == k {
			found = append(found, candidate{blanks: named})
			found[len(found)-1].word.load(s.letters[at:], s.length)
		}
	}
	return found
}
