package com.example.notes

/** Keeps notes in memory, so that every launch starts with none. */
object NoteStore {
    private val notes = LinkedHashMap<Int, Note>()
    private var lastId = 0
    var isSortedByTitle = false

    @JvmStatic
    fun all(): List<Note> = if (isSortedByTitle) notes.values.sortedBy { it.title } else notes.values.toList()

    /** The note with this id, or a new one. */
    @JvmStatic
    fun find(id: Int): Note = notes[id] ?: Note(++lastId)

    @JvmStatic
    fun save(note: Note) {
        notes[note.id] = note
    }

    @JvmStatic
    fun delete(note: Note) {
        notes.remove(note.id)
    }

    fun deleteAll() = notes.clear()
}
