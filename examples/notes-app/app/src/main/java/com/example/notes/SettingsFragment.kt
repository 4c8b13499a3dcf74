package com.example.notes

import android.os.Bundle
import android.view.View
import androidx.fragment.app.Fragment
import com.example.notes.databinding.FragmentSettingsBinding

class SettingsFragment : Fragment(R.layout.fragment_settings) {
    override fun onViewCreated(view: View, state: Bundle?) {
        val binding = FragmentSettingsBinding.bind(view)
        binding.sw1.isChecked = NoteStore.isSortedByTitle
        binding.sw1.setOnCheckedChangeListener { _, isChecked ->
            NoteStore.isSortedByTitle = isChecked
        }
        binding.btn1.setOnClickListener { NoteStore.deleteAll() }
    }
}
