package hints

import (
	"encoding/binary"
	"iter"
	"math/bits"
	"math/rand/v2"

	"github.com/scrabbletron/scrabbletron/board"
)

// tableBudget is what the tables keep within, if the words themselves leave room.
// A smaller filter makes the search slower, never wrong.
const tableBudget = 14_000_000

// Words from this length on are most of a list, and are seldom asked for, so they are stored for size and not speed.
const longWord = 10

// A key is the sum of the keys of some letters, so it ignores their order, and a
// rack's key and a slot's simply add. Two choices of letters share one with odds of 1 in 2^64.
type key = uint64

const keySize = 8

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

// anagrams finds words by their letters.
type anagrams struct {
	shelves [board.Size + 1]shelf // by length
	runs    runTable
}

// A shelf holds the words of one length in a hash table, behind two filters that
// may say yes wrongly, but never no.
type shelf struct {
	length, recordSize int
	records            []byte   // each word's key and letters, bucket by bucket; of a long word, only its letters, squeezed
	buckets            []uint32 // the number of each bucket's first word
	present            []uint64 // two bits for each word's key
	// For each word's key less one letter, that letter's bit in each half of a
	// cell, turned by some bits of the key. One read thus tries a blank as every letter.
	lacking []uint64
}

// newAnagrams goes through the words three times, which spares it a copy of them.
func newAnagrams(words iter.Seq[[]board.Tile]) *anagrams {
	a := new(anagrams)
	var counts [len(a.shelves)]int
	for word := range words {
		counts[len(word)]++
	}
	a.allocate(counts)
	for word := range words {
		a.shelves[len(word)].count(word)
		a.runs.add(word)
	}
	for i := range a.shelves {
		var sum uint32
		for b, n := range a.shelves[i].buckets {
			a.shelves[i].buckets[b], sum = sum, sum+n
		}
	}
	for word := range words {
		a.shelves[len(word)].store(word)
	}
	return a
}

func (a *anagrams) allocate(counts [board.Size + 1]int) {
	var cells [len(counts)]int
	room, wanted, words := tableBudget, 1, 0
	for length, n := range counts {
		s := &a.shelves[length]
		s.length, s.recordSize = length, keySize+length
		buckets, present := n, n/4
		if cells[length] = n * length / 2; length >= longWord {
			s.recordSize, buckets, present, cells[length] = squeezedSize(length), n/3, n/8, n*length/6
		}
		s.records = make([]byte, n*s.recordSize+keySize+len(packedWord{}))
		s.buckets, s.present = make([]uint32, buckets+2), make([]uint64, present+1)
		room -= len(s.records) + 4*len(s.buckets) + 8*len(s.present)
		wanted, words = wanted+8*cells[length], words+n
	}
	a.runs = make(runTable, min(2*words+1, maxRunCells))
	share := min(1, max(0.1, float64(room-2*len(a.runs))/float64(wanted)))
	for length, n := range cells {
		a.shelves[length].lacking = make([]uint64, 1+int(share*float64(n)))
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
	k := keyOf(word)
	cursor := &s.buckets[s.bucket(k)+1]
	record := s.records[int(*cursor)*s.recordSize:][:s.recordSize]
	*cursor++
	if s.length >= longWord {
		squeeze(record, word)
		return
	}
	binary.LittleEndian.PutUint64(record, k)
	for i, letter := range word {
		record[keySize+i] = byte(letter)
	}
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
