package hints

import (
	"encoding/binary"
	"math/bits"
	"slices"
)

// A use says how the rack makes a word. Its low byte numbers the part of the rack.
// Each byte above is a letter that a blank stands for, with equal letters side by side.
type use uint64

func useOf(part int) use { return use(part) }

func (u use) part() int { return int(u & 0xff) }

func (u use) blanks() uint64 { return uint64(u >> 8) }

// A query asks for the words made of a key's letters.
type query struct {
	key      key
	use      use
	from, to uint32 // the words in its bucket
}

// A candidate is a word that the rack and a slot's tiles can make, in some order.
type candidate struct {
	word packedWord
	use  use
}

func (q query) withBlank(letter int) query {
	return query{key: q.key + letterKeys[letter&63], use: q.use&^0xff<<8 | use(letter)<<8 | q.use&0xff}
}

// nameBlanks appends a query for each choice of letters for some blanks that may give a word.
// So that each choice comes once, no blank stands for an earlier letter than the one before it.
func (s *shelf) nameBlanks(queries []query, q query, blanks int, among letterSet) []query {
	switch blanks {
	case 1:
		return appendEach(queries, q, s.mayComplete(q.key)&among)
	case 2:
		// Reading the filter for every letter first lets the cache misses overlap.
		var seconds [64]letterSet
		var firsts letterSet
		for rest := among; rest != 0; rest &= rest - 1 {
			first := bits.TrailingZeros64(rest) & 63
			seconds[first] = s.mayComplete(q.key+letterKeys[first]) & rest
			firsts |= bit(seconds[first] != 0) << first
		}
		for ; firsts != 0; firsts &= firsts - 1 {
			first := bits.TrailingZeros64(firsts) & 63
			queries = appendEach(queries, q.withBlank(first), seconds[first])
		}
		return queries
	}
	for ; among != 0; among &= among - 1 {
		queries = s.nameBlanks(queries, q.withBlank(bits.TrailingZeros64(among)), blanks-1, among)
	}
	return queries
}

func appendEach(queries []query, q query, letters letterSet) []query {
	for ; letters != 0; letters &= letters - 1 {
		queries = append(queries, q.withBlank(bits.TrailingZeros64(letters)))
	}
	return queries
}

// answer appends the words that the queries ask for, in their order. It takes all of
// them through one stage at a time, with no branch on what is read, so that the cache misses overlap.
func (s *shelf) answer(found []candidate, queries []query) []candidate {
	n := 0
	for i := range queries {
		queries[n] = queries[i]
		n += int(bit(s.mayHold(queries[i].key)))
	}
	queries = queries[:n]
	most := 0
	for i := range queries {
		q := &queries[i]
		b := s.bucket(q.key)
		q.from, q.to = s.buckets[b], s.buckets[b+1]
		most += int(q.to - q.from)
	}
	s.fetch(queries)
	if s.length >= longWord {
		return s.readLong(found, queries)
	}
	return s.readShort(slices.Grow(found, most), queries)
}

// fetch brings the queries' buckets into the cache. Go has no prefetch, so it reads a byte of each.
//
//go:noinline
func (s *shelf) fetch(queries []query) (sum byte) {
	for i := range queries {
		sum += s.records[int(queries[i].from)*s.recordSize] + s.records[int(queries[i].to)*s.recordSize]
	}
	return sum
}

// readShort needs room in found for every word of the buckets.
func (s *shelf) readShort(found []candidate, queries []query) []candidate {
	n, size, mask := len(found), s.recordSize, firstBytes[s.length]
	found = found[:cap(found)]
	for i := range queries {
		q := &queries[i]
		for at, end := int(q.from)*size, int(q.to)*size; at < end; at += size {
			record := s.records[at:][:keySize+len(packedWord{})]
			low, high := (*packedWord)(record[keySize:]).halves()
			c := &found[n]
			c.word.setHalves(low&mask[0], high&mask[1])
			c.use = q.use
			n += int(bit(binary.LittleEndian.Uint64(record) == q.key))
		}
	}
	return found[:n]
}

func (s *shelf) readLong(found []candidate, queries []query) []candidate {
	for _, q := range queries {
		for i := int(q.from); i < int(q.to); i++ {
			c := candidate{use: q.use}
			if c.word.unsqueeze(s.records[i*s.recordSize:], s.length); keyOf(c.word[:s.length]) == q.key {
				found = append(found, c)
			}
		}
	}
	return found
}
