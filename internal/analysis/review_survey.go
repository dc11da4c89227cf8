package analysis

import (
	"math"
	"slices"

	"github.com/scrabbletron/scrabbletron/referee"
)

// A Survey adds up the reviews of many games.
type Survey struct {
	Name  string    `json:"name"`
	Games int       `json:"games"`
	Words Histogram `json:"words"`
	// Played and each level's Best cover the same turns: those whose whole rack is known.
	Played       Mean                             `json:"played"`
	Levels       [len(levelsByReach)]LevelEarning `json:"levels"`
	Bingos       int                              `json:"bingos"`
	MissedBingos int                              `json:"missed_bingos"`
}

// A LevelEarning is what a vocabulary scores.
type LevelEarning struct {
	Level  string `json:"level"`
	Best   Mean   `json:"best"`   // the highest score in its words, on the turns as they arose
	Played Mean   `json:"played"` // the plays made that needed this level and no wider one
}

// A Mean is the points of some turns.
type Mean struct {
	Turns  int     `json:"turns"`
	Points int     `json:"points"`
	Mean   float64 `json:"mean"` // to a tenth
}

func (m *Mean) add(points int) {
	m.Turns, m.Points = m.Turns+1, m.Points+points
	m.Mean = math.Round(10*float64(m.Points)/float64(m.Turns)) / 10
}

// NewSurvey returns a survey of no games yet.
func NewSurvey(name string) *Survey {
	s := &Survey{Name: name}
	for i, level := range levelsByReach {
		s.Levels[i].Level = level.String()
	}
	return s
}

// Add counts one more game. A list with no levels counts only towards the widest.
func (s *Survey) Add(review *Review) {
	s.Games++
	for _, p := range review.Players {
		s.Words.add(&p.Words)
		s.Bingos, s.MissedBingos = s.Bingos+p.Bingos, s.MissedBingos+p.MissedBingos
	}
	for _, turn := range review.Turns {
		if turn.Kind == referee.Play {
			if i := slices.IndexFunc(s.Levels[:], func(l LevelEarning) bool { return l.Level == turn.Played.Level }); i >= 0 {
				s.Levels[i].Played.add(turn.Score)
			}
		}
		if !turn.WholeRack {
			continue
		}
		s.Played.add(turn.Score)
		for i, best := range [...]*ReviewedPlay{turn.Everyday, turn.Familiar, turn.Best} {
			if review.Graded || i == len(s.Levels)-1 {
				s.Levels[i].Best.add(best.points())
			}
		}
	}
}

// Compare returns the histograms of some surveys, laid over each other.
func Compare(surveys []*Survey) Chart {
	chart := Chart{Shares: true, ByLength: true}
	for _, s := range surveys {
		chart.Series = append(chart.Series, Series{s.Name, s.Words})
	}
	return chart
}
