<!--
The widgets that the framework and common libraries put on screen.

A bare tag is a class of android.widget. An id with no package is a library's, which lands in the
app's own package; any_package marks one that the framework declares too. `label` names the widget
in plain words, and `purpose` says what a tap on it is for. Lists are separated by "|".
Where two widgets share an id or a description, a lookup gives the first.
-->
<templates>
  <FrameLayout template="decor">
    <LinearLayout>
      <FrameLayout>
        <LinearLayout id="action_bar_root" also_id="decor_content_parent" also_class="android.view.ViewGroup|FrameLayout" any_package="true" label="screen">
          <FrameLayout id="android:content" label="screen"/>
        </LinearLayout>
      </FrameLayout>
    </LinearLayout>
    <android.view.View id="android:statusBarBackground" label="status bar"/>
    <android.view.View id="android:navigationBarBackground" label="navigation bar"/>
  </FrameLayout>

  <FrameLayout template="action_bar" id="action_bar_container" any_package="true" label="toolbar">
    <android.view.ViewGroup id="action_bar" any_package="true" role="toolbar" also_class="android.view.View" label="toolbar"/>
  </FrameLayout>
  <ImageButton template="up" role="up" description="Navigate up" other_labels="Back|Navigate home|Go back" also_class="LinearLayout|ImageView" key="home" label="Up button" purpose="Go back to the previous screen"/>
  <ImageButton template="drawer_button" role="drawer button" description="Open navigation drawer" other_labels="Close navigation drawer|Open drawer|Navigate up" label="navigation drawer button" purpose="Open the navigation drawer"/>
  <ImageView template="overflow" role="overflow" description="More options" also_class="ImageButton" label="overflow menu button" purpose="Open the overflow menu"/>
  <ImageButton template="collapse" role="up" description="Collapse" label="collapse button" purpose="Close the search field"/>
  <LinearLayout template="old_action_bar">
    <ImageView id="android:home" also_id="up" role="up" key="home" label="Up button" purpose="Go back to the previous screen"/>
    <TextView id="action_bar_title" any_package="true" role="text" label="screen title"/>
    <TextView id="action_bar_subtitle" any_package="true" role="text" label="screen subtitle"/>
  </LinearLayout>
  <android.view.ViewGroup template="action_mode" id="action_mode_bar" also_id="action_context_bar" any_package="true" role="toolbar" label="selection toolbar">
    <ImageView id="action_mode_close_button" any_package="true" role="up" description="Done" label="close button of the selection" purpose="Leave selection mode"/>
  </android.view.ViewGroup>

  <LinearLayout template="search_view" id="search_bar" any_package="true" label="search bar">
    <ImageView id="search_button" any_package="true" role="button" description="Search" label="search button" purpose="Open the search field"/>
    <LinearLayout id="search_edit_frame" any_package="true" label="search field">
      <ImageView id="search_mag_icon" any_package="true" role="image" visibility="gone" label="search icon" purpose="Open the search field"/>
      <LinearLayout id="search_plate" any_package="true" label="search field">
        <AutoCompleteTextView id="search_src_text" any_package="true" also_class="EditText" role="field" label="search field" purpose="Focus the search field"/>
        <ImageView id="search_close_btn" any_package="true" role="button" description="Clear query" label="clear button of the search field" purpose="Clear the search query"/>
      </LinearLayout>
      <LinearLayout id="submit_area" any_package="true" visibility="gone">
        <ImageView id="search_go_btn" any_package="true" role="button" description="Submit query" label="submit button of the search" purpose="Submit the search"/>
        <ImageView id="search_voice_btn" any_package="true" role="button" description="Voice search" label="voice search button" purpose="Start a voice search"/>
      </LinearLayout>
    </LinearLayout>
  </LinearLayout>
  <FrameLayout template="material_search">
    <EditText id="open_search_view_edit_text" also_id="search_view_edit_text" role="field" label="search field"/>
    <ImageButton id="open_search_view_clear_button" also_id="search_view_clear_button" role="button" label="clear button of the search field" purpose="Clear the search query"/>
  </FrameLayout>

  <FrameLayout template="snackbar">
    <LinearLayout>
      <TextView id="snackbar_text" role="text" label="message"/>
      <Button id="snackbar_action" role="button" label="action of the message" purpose="Take the action that the message offers"/>
    </LinearLayout>
  </FrameLayout>
  <Toast template="toast" role="text" label="toast message"/>

  <FrameLayout template="alert_dialog">
    <FrameLayout>
      <FrameLayout id="android:content">
        <LinearLayout id="parentPanel" any_package="true" also_class="androidx.appcompat.widget.LinearLayoutCompat|android.support.v7.widget.LinearLayoutCompat" label="dialog">
          <LinearLayout id="topPanel" any_package="true" label="dialog title">
            <LinearLayout id="title_template" any_package="true" label="dialog title">
              <TextView id="alertTitle" any_package="true" role="text" label="dialog title"/>
            </LinearLayout>
          </LinearLayout>
          <FrameLayout id="contentPanel" any_package="true" also_class="LinearLayout" label="dialog">
            <ScrollView id="scrollView" any_package="true">
              <LinearLayout><TextView id="android:message" role="text" label="dialog message"/></LinearLayout>
            </ScrollView>
          </FrameLayout>
          <FrameLayout id="customPanel" any_package="true" label="dialog">
            <FrameLayout id="custom" any_package="true" label="dialog"/>
          </FrameLayout>
          <ScrollView id="buttonPanel" any_package="true" also_class="LinearLayout" label="dialog buttons">
            <LinearLayout>
              <Button id="android:button3" role="button" label="neutral button of the dialog" purpose="Choose the dialog's other option"/>
              <Button id="android:button2" role="cancel" label="cancel button" purpose="Cancel the dialog"/>
              <Button id="android:button1" role="confirm" label="confirm button" purpose="Confirm the dialog"/>
            </LinearLayout>
          </ScrollView>
        </LinearLayout>
      </FrameLayout>
    </FrameLayout>
  </FrameLayout>
  <ListView template="choices" id="select_dialog_listview" any_package="true" role="list" label="list of choices">
    <CheckedTextView id="android:text1" also_class="TextView" role="row" label="list item"/>
  </ListView>
  <TextView template="spinner" id="android:text1" also_class="CheckedTextView" role="text" label="selected option"/>
  <EditText template="preference_field" id="android:edit" role="field" label="value of the setting"/>
  <FrameLayout template="bottom_sheet">
    <android.view.View id="touch_outside" role="cancel" label="area outside the sheet" purpose="Dismiss the bottom sheet"/>
    <FrameLayout id="design_bottom_sheet" label="bottom sheet"/>
  </FrameLayout>

  <android.view.ViewGroup template="material_dialog" id="md_root" label="dialog">
    <LinearLayout id="md_titleFrame" also_id="md_title_layout|titleFrame" label="dialog title">
      <TextView id="md_title" also_id="md_text_title|title" role="text" label="dialog title"/>
    </LinearLayout>
    <TextView id="md_content" also_id="md_text_message|content" role="text" label="dialog message"/>
    <EditText id="android:input" also_id="md_input_message" any_package="true" role="field" label="dialog's field"/>
    <FrameLayout id="md_customViewFrame" also_id="md_content_layout|customViewFrame" label="dialog"/>
    <ListView id="md_contentRecyclerView" also_id="md_recyclerview_content|md_contentListView|contentListView" also_class="androidx.recyclerview.widget.RecyclerView|android.support.v7.widget.RecyclerView" role="list" label="list of choices"/>
    <CheckBox id="md_promptCheckbox" also_id="md_checkbox_prompt|md_control" role="toggle" label="dialog's check box"/>
    <TextView id="md_buttonDefaultNeutral" also_id="md_button_neutral|buttonDefaultNeutral" also_class="Button" role="button" label="neutral button of the dialog" purpose="Choose the dialog's other option"/>
    <TextView id="md_buttonDefaultNegative" also_id="md_button_negative|buttonDefaultNegative" also_class="Button" role="cancel" label="cancel button" purpose="Cancel the dialog"/>
    <TextView id="md_buttonDefaultPositive" also_id="md_button_positive|buttonDefaultPositive" also_class="Button" role="confirm" label="confirm button" purpose="Confirm the dialog"/>
  </android.view.ViewGroup>

  <LinearLayout template="number_picker">
    <Button id="android:decrement" role="button" label="previous value" purpose="Lower the number"/>
    <EditText id="android:numberpicker_input" role="field" label="number"/>
    <Button id="android:increment" role="button" label="next value" purpose="Raise the number"/>
  </LinearLayout>
  <LinearLayout template="date_picker" id="android:datePicker" also_class="DatePicker" label="date picker">
    <TextView id="android:date_picker_header_year" also_id="date_picker_year" any_package="true" role="button" label="year" purpose="Open the list of years"/>
    <TextView id="android:date_picker_header_date" role="text" label="chosen date"/>
    <android.view.View id="android:month_view" label="calendar">
      <android.view.View role="row" repeats="true" description="&#xFFFC;" label="day" purpose="Pick a day"/>
    </android.view.View>
    <ImageButton id="android:prev" role="button" description="Previous month" label="previous month button" purpose="Show the previous month"/>
    <ImageButton id="android:next" role="button" description="Next month" label="next month button" purpose="Show the next month"/>
    <ListView id="android:date_picker_year_picker" role="list" open="true" label="list of years"/>
  </LinearLayout>
  <LinearLayout template="time_picker" id="android:timePicker" also_class="TimePicker" label="time picker">
    <TextView id="android:hours" role="button" label="hour" purpose="Choose the hour"/>
    <TextView id="android:minutes" role="button" label="minutes" purpose="Choose the minutes"/>
    <RadioButton id="android:am_label" also_class="CheckedTextView" role="radio" text="AM" label="AM" purpose="Set the time to AM"/>
    <RadioButton id="android:pm_label" also_class="CheckedTextView" role="radio" text="PM" label="PM" purpose="Set the time to PM"/>
    <android.view.View id="android:radial_picker" label="clock face">
      <android.widget.RadialTimePickerView.RadialPickerTouchHelper role="row" repeats="true" description="&#xFFFC;" label="time" purpose="Pick a time on the clock"/>
    </android.view.View>
    <EditText id="android:input_hour" role="field" label="hour"/>
    <EditText id="android:input_minute" role="field" label="minutes"/>
    <Spinner id="android:am_pm_spinner" role="dropdown" label="AM or PM"/>
    <ImageButton id="android:toggle_mode" role="button" description="Switch to text input mode for the time input." other_labels="Switch to clock mode for the time input." label="input mode button" purpose="Switch between typing the time and the clock"/>
  </LinearLayout>
  <LinearLayout template="material_date_picker">
    <TextView id="mtrl_picker_header_selection_text" role="text" label="chosen date"/>
    <ImageButton id="mtrl_picker_header_toggle" role="button" label="input mode button" purpose="Switch between typing the date and the calendar"/>
    <Button id="month_navigation_fragment_toggle" role="button" label="month" purpose="Open the list of years"/>
    <Button id="month_navigation_previous" role="button" description="Change to previous month" label="previous month button" purpose="Show the previous month"/>
    <Button id="month_navigation_next" role="button" description="Change to next month" label="next month button" purpose="Show the next month"/>
    <GridView id="month_grid" role="list" open="true" label="calendar"/>
    <Button id="cancel_button" role="cancel" text="Cancel" label="cancel button" purpose="Cancel the dialog"/>
    <Button id="confirm_button" role="confirm" text="OK" label="confirm button" purpose="Confirm the dialog"/>
  </LinearLayout>
  <LinearLayout template="material_time_picker">
    <Button id="material_hour_tv" role="button" label="hour" purpose="Choose the hour"/>
    <Button id="material_minute_tv" role="button" label="minutes" purpose="Choose the minutes"/>
    <Button id="material_clock_period_am_button" role="radio" text="AM" label="AM" purpose="Set the time to AM"/>
    <Button id="material_clock_period_pm_button" role="radio" text="PM" label="PM" purpose="Set the time to PM"/>
    <Button id="material_timepicker_mode_button" role="button" label="input mode button" purpose="Switch between typing the time and the clock"/>
    <Button id="material_timepicker_cancel_button" also_id="mdtp_cancel" role="cancel" text="Cancel" label="cancel button" purpose="Cancel choosing the time"/>
    <Button id="material_timepicker_ok_button" also_id="mdtp_ok" role="confirm" text="OK" label="confirm button" purpose="Confirm the chosen time"/>
  </LinearLayout>

  <ImageButton template="password_toggle" id="text_input_end_icon" also_id="text_input_password_toggle" role="button" description="Show password" other_labels="Toggle password visibility" label="show password button" purpose="Show or hide the password"/>
  <ImageButton template="clear_text" id="text_input_end_icon" role="button" description="Clear text" label="clear button" purpose="Clear the field"/>
  <ImageButton template="dropdown_menu" id="text_input_end_icon" role="dropdown" description="Show dropdown menu" label="list button" purpose="Open the list of choices"/>
  <LinearLayout template="field_notes" visibility="gone">
    <TextView id="textinput_error" role="text" label="field's error message"/>
    <TextView id="textinput_helper_text" role="text" label="field's help text"/>
    <TextView id="textinput_counter" role="text" label="character count"/>
  </LinearLayout>

  <LinearLayout template="tab" role="tab" also_class="androidx.appcompat.app.ActionBar.Tab|android.support.v7.app.ActionBar.Tab|android.app.ActionBar.Tab" label="tab">
    <TextView role="tab"/>
  </LinearLayout>
  <LinearLayout template="popup_row" role="menu item">
    <LinearLayout id="content" any_package="true">
      <RelativeLayout><TextView id="title" any_package="true" role="menu item" label="menu item"/></RelativeLayout>
    </LinearLayout>
  </LinearLayout>
  <androidx.recyclerview.widget.RecyclerView template="drawer" id="design_navigation_view" also_class="android.support.v7.widget.RecyclerView" role="list" label="navigation drawer"/>
  <LinearLayout template="drawer_header" id="navigation_header_container" label="header of the navigation drawer"/>
  <androidx.appcompat.widget.LinearLayoutCompat template="drawer_row" also_class="android.support.v7.widget.LinearLayoutCompat|LinearLayout" role="menu item">
    <CheckedTextView id="design_menu_item_text" role="menu item" label="item of the navigation drawer"/>
  </androidx.appcompat.widget.LinearLayoutCompat>
  <LinearLayout template="material_drawer" id="material_drawer_recycler_view" role="list" label="navigation drawer">
    <TextView id="material_drawer_name" role="menu item" label="item of the navigation drawer"/>
  </LinearLayout>
  <FrameLayout template="bottom_item" role="tab">
    <FrameLayout id="navigation_bar_item_icon_container" label="tab">
      <ImageView id="navigation_bar_item_icon_view" also_id="icon" role="tab" label="tab"/>
    </FrameLayout>
    <android.view.ViewGroup id="navigation_bar_item_labels_group" label="tab">
      <TextView id="navigation_bar_item_small_label_view" also_id="smallLabel|navigation_bar_item_large_label_view|largeLabel" role="tab" label="tab"/>
    </android.view.ViewGroup>
  </FrameLayout>

  <androidx.recyclerview.widget.RecyclerView template="preferences" id="recycler_view" also_id="list" any_package="true" also_class="ListView|android.support.v7.widget.RecyclerView" role="list" label="list"/>
  <LinearLayout template="preference_row" role="preference">
    <RelativeLayout>
      <TextView id="android:title" role="preference" label="title"/>
      <TextView id="android:summary" role="text" label="summary of the setting"/>
    </RelativeLayout>
  </LinearLayout>
  <LinearLayout template="preference_switch" id="android:widget_frame" label="switch of the setting">
    <Switch id="android:switch_widget" also_id="switchWidget" any_package="true" role="toggle" label="switch of the setting"/>
  </LinearLayout>
  <LinearLayout template="preference_checkbox" id="android:widget_frame">
    <CheckBox id="android:checkbox" role="toggle" label="check box of the setting"/>
  </LinearLayout>
  <SeekBar template="preference_slider" id="seekbar" any_package="true" role="slider" label="slider of the setting"/>

  <TextView template="simple_list_item_1" id="android:text1" also_class="CheckedTextView" role="row" label="list item"/>
  <TwoLineListItem template="simple_list_item_2" role="row">
    <TextView id="android:text1" role="text" label="list item"/>
    <TextView id="android:text2" role="text" label="second line of the list item"/>
  </TwoLineListItem>
  <FrameLayout template="list_content">
    <ListView id="android:list" role="list" open="true" label="list"/>
    <TextView id="android:empty" role="text" visibility="gone" label="empty list message"/>
  </FrameLayout>

  <ImageButton template="floating_menu" id="fab_expand_menu_button" role="button" label="floating menu button" purpose="Open the floating action menu"/>
  <ImageButton template="speed_dial" id="sd_main_fab" role="button" label="floating menu button" purpose="Open the floating action menu"/>
  <LinearLayout template="player">
    <ImageButton id="exo_play_pause" role="button" label="play button" purpose="Play or pause"/>
    <ImageButton id="exo_play" role="button" description="Play" label="play button" purpose="Start playback"/>
    <ImageButton id="exo_pause" role="button" description="Pause" label="pause button" purpose="Pause playback"/>
    <ImageButton id="exo_rew" also_id="exo_rew_with_amount" role="button" description="Rewind" label="rewind button" purpose="Rewind"/>
    <ImageButton id="exo_ffwd" also_id="exo_ffwd_with_amount" role="button" description="Fast forward" label="fast forward button" purpose="Skip forward"/>
    <ImageButton id="exo_fullscreen" role="button" label="full screen button" purpose="Switch full screen on or off"/>
    <SeekBar id="exo_progress" role="slider" label="playback position"/>
    <TextView id="exo_position" role="text" label="playback position"/>
    <TextView id="exo_duration" role="text" label="duration"/>
  </LinearLayout>
  <LinearLayout template="intro">
    <Button id="skip" also_id="button_skip" role="button" text="Skip" label="skip button" purpose="Skip the introduction"/>
    <ImageButton id="back" also_id="mi_button_back|button_back" role="button" label="back button" purpose="Go back to the previous page"/>
    <ImageButton id="next" also_id="mi_button_next|button_next" role="button" label="next button" purpose="Go to the next page"/>
    <Button id="done" role="button" text="Done" label="done button" purpose="Finish the introduction"/>
  </LinearLayout>

  <LinearLayout template="permission_dialog" package="com.android.permissioncontroller" id="grant_dialog" label="permission request">
    <TextView id="permission_message" role="text" label="permission request"/>
    <Button id="permission_allow_button" role="confirm" text="Allow" label="Allow button" purpose="Allow the requested permission"/>
    <Button id="permission_allow_foreground_only_button" role="confirm" text="While using the app" other_labels="Allow only while using the app" label="Allow button" purpose="Allow the permission while using the app"/>
    <Button id="permission_allow_one_time_button" role="confirm" text="Only this time" label="Allow button" purpose="Allow the permission for this time only"/>
    <Button id="permission_allow_always_button" also_id="permission_allow_all_button" role="confirm" text="Allow all the time" other_labels="Allow all" label="Allow button" purpose="Allow the permission in full"/>
    <Button id="permission_deny_button" also_id="permission_deny_and_dont_ask_again_button" role="cancel" text="Don&#x2019;t allow" other_labels="Deny|Don't allow" label="Deny button" purpose="Deny the requested permission"/>
    <Button id="continue_button" role="confirm" label="Continue button" purpose="Accept the app's permissions and continue"/>
  </LinearLayout>
  <LinearLayout template="share_sheet" package="android" id="resolver_list" also_id="chooser_header|profile_tabhost" role="list" label="list of apps">
    <Button id="chooser_copy_button" role="button" label="copy button" purpose="Copy the shared content"/>
    <TextView id="content_preview_text" role="text" label="shared text"/>
    <Button id="button_once" role="confirm" text="Just once" label="Just once button" purpose="Open with the chosen app just once"/>
    <Button id="button_always" role="confirm" label="Always button" purpose="Always open with the chosen app"/>
  </LinearLayout>
  <LinearLayout template="system_prompts" package="android">
    <Button id="aerr_close" role="cancel" text="Close app" label="Close app button" purpose="Close the app that stopped responding"/>
    <Button id="aerr_wait" role="button" label="Wait button" purpose="Wait for the app to respond"/>
    <Button id="autofill_save_no" also_id="autofill_dialog_no" role="cancel" label="No thanks button" purpose="Decline the autofill offer"/>
    <Button id="autofill_save_yes" role="confirm" label="Save button" purpose="Save the details for autofill"/>
    <ProgressBar id="progress" role="image" label="progress indicator"/>
    <ImageView id="icon" role="image" label="icon"/>
  </LinearLayout>
  <LinearLayout template="file_picker" package="com.google.android.documentsui">
    <ImageButton role="drawer button" description="Show roots" label="locations button" purpose="Show the storage locations"/>
    <GridView id="dir_list" role="list" open="true" label="list of files"/>
  </LinearLayout>
</templates>
