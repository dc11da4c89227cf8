package web

import (
	"errors"
	"net/http"

	"github.com/scrabbletron/scrabbletron/internal/message"
	"github.com/scrabbletron/scrabbletron/internal/storage/wordlists"
)

func (s *Server) wordLists(c *call) error { return c.reply(s.WordLists.Listings()) }

func (s *Server) addWordList(c *call) error {
	data, err := c.body("word_list", maxWordListSize)
	if err != nil {
		return err
	}
	put := s.WordLists.Add
	if c.Method == http.MethodPut {
		put = s.WordLists.Replace
	}
	list, err := put(c.query("language"), c.query("name"), data)
	if err != nil {
		return unusable(err)
	}
	return c.reply(addedList{
		Name: list.Name(), Words: list.Len(), Notice: list.Notice(), OtherLanguage: list.OtherLanguage(),
	})
}

func (s *Server) removeWordList(c *call) error {
	err := s.WordLists.Remove(c.query("language"), c.query("name"))
	if errors.Is(err, wordlists.ErrNoSuchList) {
		return &refusal{http.StatusNotFound, message.Of(err)}
	} else if err != nil {
		return unusable(err)
	}
	return s.wordLists(c)
}
