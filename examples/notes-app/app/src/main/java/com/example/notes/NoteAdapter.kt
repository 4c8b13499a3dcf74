package com.example.notes

import android.content.Intent
import android.view.LayoutInflater
import android.view.View
import android.view.ViewGroup
import android.widget.TextView
import androidx.recyclerview.widget.RecyclerView

class NoteAdapter : RecyclerView.Adapter<NoteAdapter.Row>() {
    class Row(view: View) : RecyclerView.ViewHolder(view) {
        val title: TextView = view.findViewById(R.id.title)
    }

    var notes: List<Note> = emptyList()
        set(value) {
            field = value
            notifyDataSetChanged()
        }

    override fun getItemCount() = notes.size

    override fun onCreateViewHolder(parent: ViewGroup, viewType: Int) =
        Row(LayoutInflater.from(parent.context).inflate(R.layout.row_note, parent, false))

    override fun onBindViewHolder(row: Row, position: Int) {
        val note = notes[position]
        row.title.text = note.title
        row.itemView.setOnClickListener { view ->
            val intent = Intent(view.context, NoteActivity::class.java).putExtra(Note.ID, note.id)
            view.context.startActivity(intent)
        }
    }
}
