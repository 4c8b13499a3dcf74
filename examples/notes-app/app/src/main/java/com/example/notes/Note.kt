package com.example.notes

class Note(val id: Int, var title: String = "", var text: String = "") {
    companion object {
        const val ID = "note_id"
    }
}
